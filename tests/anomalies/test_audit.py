from itertools import count

from extraction.analysis import Analysis
from extraction.anomalies.audit import audit
from extraction.anomalies.profiles import AuditedObject, AuditedPage, profile_object, profile_page
from extraction.document import Document
from extraction.readers.objects import Subject

LAVA = (
    "Thick lava cools slowly and cracks into basalt columns. Most of the columns have six sides, "
    "and some of them stand as tall as a house on the coast of Ireland."
)
TEA = (
    "The Tea Act gave the East India Company a monopoly. Angry colonists threw the tea into the "
    "harbour, and Parliament answered by closing the port of Boston."
)
CELLS = (
    "Mitosis divides the nucleus of a cell in four phases. The chromosomes line up in the middle, "
    "and a spindle of fibres pulls the two copies apart."
)
SPANISH = (
    "Los volcanes expulsan lava y ceniza cuando la presión del magma aumenta bajo la corteza, y "
    "por eso los pueblos que viven cerca de ellos deben estar siempre preparados para salir."
)


def findings_for(*objects):
    """Each object is its subjects, then its pages. Object n has id 10n, and its pages follow."""
    audited = []
    for first, (subjects, *texts) in zip(count(10, 10), objects):
        pages = [Document.from_text(text) for text in texts]
        subjects = [Subject(each) if isinstance(each, str) else each for each in subjects]
        whole = profile_object(Analysis(Document.joined(pages)), [each.text for each in subjects])
        profiles = [profile_page(Analysis(page)) for page in pages]
        audited_pages = [AuditedPage(*page) for page in enumerate(profiles, first + 1)]
        audited.append(AuditedObject(first, whole, subjects, audited_pages))
    return audit(audited)


def outline(*objects):
    return [
        (finding.rule.id, list(finding.documents), sorted(finding.excludes))
        for finding in findings_for(*objects)
    ]


def test_sound_objects_give_nothing_even_with_broader_headings():
    assert outline((["lava", "Geology"], LAVA), (["Tea Act", "Colonial period"], TEA)) == []


def test_flash_cards_are_one_finding_that_takes_along_objects_with_no_other_page():
    assert outline((["lava"], LAVA, "the flash cards"), (["tea"], "The flash cards.")) == [
        ("flash-card", [12, 21], [12, 20, 21])
    ]


def test_copies_with_the_same_gold_are_no_flash_cards():
    assert outline((["lava", "basalt"], LAVA, LAVA), (["Basalt", "lavas"], LAVA)) == []


def test_copies_without_gold_are_no_flash_cards():
    assert outline((["lava"], LAVA), ([], LAVA)) == [("no-subjects", [20], [20, 21])]


def test_thin_pages_are_one_finding_for_each_object():
    (finding,) = findings_for((["lava"], "", LAVA, "Lava"))
    assert finding.rule.id == "little-text"
    assert finding.documents == {11: "no text", 13: "1 word"}
    assert finding.excludes == {11, 13}


def test_an_empty_object_is_not_also_blamed_for_its_subjects():
    assert outline((["optics"], "")) == [("little-text", [11], [10, 11])]


def test_a_record_with_only_a_title_is_not_also_blamed_for_its_subjects():
    title = profile_object(Analysis(Document.from_text("Robin in context")), ["Batman"])
    (finding,) = audit([AuditedObject(1, title, [Subject("Batman")], [])])
    assert finding.rule.id == "little-text"
    assert "without pages" in finding.evidence


def test_subjects_of_which_none_occurs():
    assert outline((["Tea Act", "Boston"], LAVA)) == [("absent-subjects", [10], [10, 11])]
    assert outline((["Ireland -- Geology"], LAVA)) == []


def test_pasted_subjects_exclude_only_the_objects_that_they_do_not_fit():
    subjects = ["lava", "basalt columns", "Ireland"]
    assert outline((subjects, TEA), (subjects, LAVA), (subjects[::-1], CELLS)) == [
        ("pasted-subjects", [10, 20, 30], [10, 11, 30, 31])
    ]


def test_objects_on_one_topic_may_share_their_subjects():
    subjects = ["lava", "Geology", "Earth sciences"]
    assert outline((subjects, LAVA), (subjects, f"Geologists agree. {LAVA}")) == []


def test_repeats_count_only_within_one_field():
    (finding,) = findings_for((["lava", "Lava", "lavas", "basalt"], LAVA))
    assert finding.rule.id == "repeated-subjects"
    assert finding.remarks == (("lava", "3 times: “lava”, “Lava”, “lavas”"),)
    translated = [Subject("lava", field=f"dc.subject[{language}]") for language in ("en", "es")]
    assert outline((translated, LAVA)) == []


def test_junk_subjects_are_listed_with_their_faults():
    (finding,) = findings_for((["lava", "GEOL 101", "n/a"], LAVA))
    assert finding.remarks == (("GEOL 101", "a course or class number"), ("n/a", "a placeholder"))


def test_variant_spellings_across_objects_put_the_commonest_first():
    (finding,) = findings_for(
        (["tea", "harbours"], TEA), (["lava", "harbor"], LAVA), (["cell", "Harbors"], CELLS)
    )
    assert finding.rule.id == "variant-subjects"
    assert finding.remarks == (("harbor", "on 2 objects"), ("harbours", "on 1 object"))


def test_a_page_in_another_language():
    assert outline((["lava"], LAVA, TEA, CELLS, SPANISH)) == [("other-language", [14], [14])]
