"""Train the built-in model from the shared data, or cross-validate the recipe."""

import argparse
from pathlib import Path

from extraction.learning.building.corpus import CREDITS, read_benchmark, read_books
from extraction.learning.building.fitting import Settings
from extraction.learning.building.training import train
from extraction.learning.building.validation import cross_validate
from extraction.learning.model import BUILT_IN


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m extraction.learning.building", description=__doc__
    )
    parser.add_argument("data", type=Path, help="the folder with courses/train and benchmarks")
    parser.add_argument("--output", type=Path, default=BUILT_IN, help="default: the shipped model")
    parser.add_argument("--cross-validate", action="store_true", help="print scores; write nothing")
    options = parser.parse_args()
    if not (options.data / "courses" / "train").is_dir():
        parser.error(f"{options.data} has no courses/train folder")

    books = read_books(options.data)
    papers = read_benchmark(options.data, "semeval2010.train")
    abstracts = read_benchmark(options.data, "inspec.train")
    if options.cross_validate:
        held_out = read_benchmark(options.data, "inspec.dev")
        for name, f in cross_validate(books, papers, abstracts, held_out, Settings()).items():
            print(f"{name:30}{100 * f:5.1f}")
    else:
        model = train([*books, *papers, *abstracts], Settings())
        options.output.write_text(model.to_text(credits=CREDITS), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
