from extraction.text.lexicon import penn_tags
from extraction.text.stems import porter_stem, reference_stemmer


def test_stems_are_those_of_porters_own_program():
    reference = reference_stemmer()
    assert list(map(reference, ["keys", "analogies", "possibly"])) == ["kei", "analog", "possibl"]
    words = [*penn_tags(), "anthropologie", "revvings", "apologied", "Niños", "CO2", ""]
    assert [word for word in words if porter_stem(word) != reference(word)] == []
