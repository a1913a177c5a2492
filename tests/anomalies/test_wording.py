import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.anomalies.wording import junk_fault, skeleton


@pytest.mark.parametrize(
    ("subject", "fault"),
    [
        ("6.001", "a course or class number"),
        ("HIST-101", "a course or class number"),
        ("21H.101J", "a course or class number"),
        ("ESD.352", "a course or class number"),
        ("HIST 101", "a course or class number"),
        ("CS101", "a course or class number"),
        ("Math 101", "a course or class number"),
        ("BIO-201", "a course or class number"),
        ("N/A", "a placeholder"),
        ("???", "a placeholder"),
        ("lesson4.html", "a file name"),
        ("tides, waves, wind, salt, ice", "a list in one value"),
        ("Students will learn about volcanoes", "a sentence"),
        ("This unit covers the causes of the war.", "a sentence"),
    ],
)
def test_junk_is_named_even_where_the_text_has_it(subject, fault):
    assert junk_fault(subject, in_text=True) == fault


@pytest.mark.parametrize(
    "subject",
    [
        "War of 1812",
        "Executive Order 9066",
        "Apollo 11",
        "Fahrenheit 451",
        "ISO 9001",
        "Lead-206",
        "Proposition 209",
        "Psalm 104",
        "NATO 1949",
        "NGC 1300",
        "AD 476",
        "1960s",
        "1775-1783",
        "9/11",
        "C++",
        "光合作用",
        "United States -- History -- Revolution, 1775-1783 -- Social aspects -- Early works.",
        "King, Martin Luther, Jr., 1929-1968.",
        "exports of goods and services as a percentage of GDP",
    ],
)
def test_real_subjects_pass_even_where_the_text_lacks_them(subject):
    assert junk_fault(subject, in_text=False) == ""


def test_the_text_settles_whether_a_code_is_a_subject():
    assert junk_fault("B12", in_text=True) == ""
    assert junk_fault("B12", in_text=False) == "a code"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("labour unions", "Labor union"),
        ("industrialisation", "industrialization"),
        ("data base", "databases"),
        ("e-mail", "email"),
        ("El Niño", "El Nino"),
        ("haemoglobin", "hemoglobin"),
        ("centre of mass", "center of mass"),
        ("supply & demand", "supply and demand"),
    ],
)
def test_variant_spellings_share_a_skeleton(one, other):
    assert skeleton(one) == skeleton(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("absorption", "adsorption"),
        ("C++", "C#"),
        ("C", "C++"),
        ("four", "for"),
        ("poetry", "petry"),
        ("Web 2.0", "Web 20"),
        ("WHO", "who"),
        ("Henry VII", "Henry VIII"),
    ],
)
def test_different_subjects_do_not(one, other):
    assert skeleton(one) != skeleton(other)


@given(st.text())
def test_any_text_can_be_judged(subject):
    assert skeleton(f" {subject} ") == skeleton(subject)
    assert junk_fault(subject, in_text=True) in ("", junk_fault(subject, in_text=False))
