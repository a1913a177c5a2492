"""Words as the terms of a search index, so that search agrees with the matcher on any database."""

import numpy as np

from extraction.text.tokens import tokenise


def search_terms(text: str) -> str:
    """The distinct words of `text`, each as eight hexadecimal digits, with spaces between."""
    tokens = tokenise(text)
    return np.unique(tokens.keys[tokens.is_word].astype(">u4")).tobytes().hex(" ", 4)
