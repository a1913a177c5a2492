"""Train the built-in model from the shared data, or cross-validate the recipe."""

import argparse
from pathlib import Path

from extraction.learning.building.corpus import CREDITS, make_syllabi, read_benchmark, read_books
from extraction.learning.building.training import train
from extraction.learning.building.validation import cross_validate
from extraction.learning.model import BUILT_IN, model_text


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

    data, abstracts, papers = options.data, "inspec.train", "semeval2010.train"
    paper_samples = read_benchmark(data, papers)
    samples = [
        *read_books(data),
        *paper_samples,
        *read_benchmark(data, abstracts),
        *make_syllabi(data, abstracts, papers),
    ]
    if options.cross_validate:
        scores = cross_validate(samples, paper_samples, read_benchmark(data, "inspec.dev"))
        print("\n".join(f"{name:30}{100 * f:5.1f}" for name, f in scores.items()))
    else:
        text = model_text(train(samples), CREDITS)
        options.output.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
