from extraction.text.quotations import quotations
from extraction.text.tokens import tokenise


def test_a_whole_sentence_is_preferred_to_a_heading():
    text = "Stamp Act\n\nTea\n\nHe said “No.” In 1765 the Stamp Acts taxed all paper. It failed."
    assert quotations(tokenise(text), ["stamp act", "Boston", "tea"]) == [
        ("In 1765 the ", "Stamp Acts", " taxed all paper."),
        None,
        ("", "Tea", ""),
    ]


def test_a_long_sentence_is_cut_on_both_sides():
    (quoted,) = quotations(tokenise("up, " * 99 + "lava" + " down" * 99 + "."), ["lava"])
    assert quoted == ("… " + "up, " * 12, "lava", " down" * 25 + " …")


def test_an_empty_text_has_no_quotations():
    assert quotations(tokenise(""), ["lava"]) == [None]
    assert quotations(tokenise("Lava"), []) == []
