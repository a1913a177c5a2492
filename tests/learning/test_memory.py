import numpy as np

from extraction.evaluation import Gold
from extraction.learning.memory import Experience, Memory, memory_keys
from extraction.text.matching import phrase_list
from extraction.text.tokens import tokenise

NO_TERMS = Experience(np.empty((3, 0), np.uint64), np.empty(0, bool), np.empty(0))


def recalled(phrase, subjects):
    phrases = Gold(tokenise("Nothing here."), subjects).level(stemmed=False).phrases
    wanted = phrase_list([phrase])
    memory = Memory.of([NO_TERMS.with_subjects(phrases)])
    return memory.recall(memory_keys(wanted.tokens, wanted))[0]


def test_a_main_heading_counts_once_however_often_it_is_subdivided():
    headings = [f"United States -- {part}" for part in ("History", "Politics", "Law")]
    assert np.allclose(recalled("United States", headings), 0.7)  # ln(1 + 1)


def test_subjects_without_words_leave_nothing_to_recall():
    assert not recalled("United States", []).any()
    assert not recalled("--", ["--", ""]).any()
