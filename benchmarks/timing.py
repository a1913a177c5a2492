"""Time one extractor over some texts, in a process of its own and on one core.

`python -m benchmarks.timing EXTRACTOR` reads a JSON list of texts and prints its start-up and
working times. It imports nothing but that extractor, so the start-up is all the extractor's own.
"""

import json
import os
import sys
import time
from collections.abc import Callable

TOP = 10
WARM_UP = "The first call loads whatever an extractor needs, such as the word lists of NATO."


def load(extractor: str) -> Callable[[str], object]:
    if extractor == "yake":
        import yake

        return yake.KeywordExtractor(top=TOP).extract_keywords
    if extractor == "yake-rust":
        import yake_rust

        best_of = yake_rust.Yake(language="en").get_n_best
        return lambda text: best_of(text, n=TOP)
    if extractor == "rapid-textrank":
        import rapid_textrank

        return rapid_textrank.BaseTextRank(top_n=TOP).extract_keywords
    from extraction import extract

    return lambda text: extract(text, extractor, TOP)


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    texts = json.load(sys.stdin)
    started = time.perf_counter()
    extract = load(sys.argv[1])
    extract(WARM_UP)
    ready = time.perf_counter()
    for text in texts:
        extract(text)
    print(json.dumps([ready - started, time.perf_counter() - ready]))


if __name__ == "__main__":
    main()
