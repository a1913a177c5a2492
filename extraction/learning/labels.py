"""Which of a document's terms are its subjects. Only training may ask."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays import Mask, look_up
from extraction.learning.terms import Terms
from extraction.text.matching import phrase_list, stemmed
from extraction.text.tokens import Tokens


def label_terms(tokens: Tokens, terms: Terms, subjects: Sequence[Sequence[str]]) -> Mask:
    """Each subject, given as its wordings, marks the terms that it matches.

    Stems decide only when nothing matches exactly, and then for the commonest term alone: the
    subject "socialization" must not teach the model to suggest "social".
    """
    labels = np.zeros(len(terms), bool)
    wordings = phrase_list([wording for subject in subjects for wording in subject])
    owners = np.arange(len(subjects)).repeat([len(subject) for subject in subjects])
    rows, found = look_up(terms.keys, wordings.keys)
    labels[rows[found]] = True

    by_stem = stemmed(tokens).phrase_keys(terms.starts, terms.stops)
    order = np.lexsort((-terms.counts, by_stem))
    unmatched = ~np.isin(owners, owners[found])
    for keys in (wordings.keys, wordings.stemmed().keys):  # a benchmark may give stems already
        rows, found = look_up(by_stem[order], keys[unmatched])
        labels[order[rows[found]]] = True
    return labels
