import random

import pytest

from extraction.analysis import Analysis, Context
from extraction.methods.learned import LEARNED

NOUNS = """anchor badger cactus dolphin engine falcon glacier harbour island jacket kettle ladder
magnet needle orchard pebble quarry ribbon saddle tunnel urchin valley walnut yacht zebra basket
candle drum feather garden hammer lantern meadow oyster pillow rabbit shovel tiger violin
wagon""".split()


@pytest.fixture
def learned():
    def keywords(document, top=None, **context):
        return Analysis(document, Context(**context)).keywords(LEARNED, top)

    return keywords


@pytest.fixture
def quirky_pages():
    """Texts whose subjects follow a rule that no book has: they come after "without"."""

    def make(count):
        chance, pages = random.Random(1), []
        for _ in range(count):
            nouns = chance.sample(NOUNS, 36)
            sentences = [f"It was sold without the {noun}." for noun in nouns[:6]]
            sentences += [f"The {noun} is a thing that we keep." for noun in nouns[6:]]
            chance.shuffle(sentences)
            pages.append((" ".join(sentences), nouns[:6]))
        return pages

    return make
