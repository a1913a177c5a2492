"""Tables for papers and web pages. A user's text never becomes a command or markup."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from viewer.services.exports.table import UNDEFINED, Cell, Table

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&$~]")
_LATEX_SPECIAL = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*-`"},  # read by \\ or as ligatures
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''",
    "‘": "{`}", "’": "'", "“": "``", "”": "''", "–": "--", "—": "---", "…": r"\ldots{}",
}  # fmt: skip
# What pdfLaTeX sets with its default fonts. Any other character would stop it.
_LATEX_PLAIN = re.compile(r"[ -~À-ÏÑ-Ýß-ïñ-ýÿĀ-ăĆ-ďĒ-ėĚ-ģĹ-ľŁ-ňŌ-ťŨ-űŴ-ž]")

# \@nodocument is \relax inside a document, so the file compiles alone and can also be \input.
_LATEX_OPENING = r"""% A table from Keymark: compile this file, or \input it.{needs}
\expandafter\ifx\csname @nodocument\endcsname\relax \def\keymarkend{{}}\else
  \documentclass[a4paper]{{article}}
  \usepackage[{orientation},margin=15mm]{{geometry}}
  \usepackage{{longtable}}
  \def\keymarkend{{\end{{document}}}}
  \begin{{document}}
\fi
"""
_LONGEST_FLOAT = 40


def as_markdown(table: Table) -> Iterator[str]:
    rows = _printed_rows(table, lambda text: _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text))
    yield f"{next(rows)[0]}\n\n| {' | '.join(next(rows))} |\n"
    yield f"|{''.join('--:|' if c.numeric else '---|' for c in table.columns if c.heading)}\n"
    for row in rows:
        yield f"| {' | '.join(row)} |\n"


def as_latex(table: Table) -> Iterator[str]:
    rows = _printed_rows(table, _latex_text)
    caption, header = next(rows)[0], " & ".join(next(rows))
    layout = "".join("r" if c.numeric else "l" for c in table.columns if c.heading)
    if isinstance(table.rows, list) and len(table.rows) <= _LONGEST_FLOAT:
        yield _LATEX_OPENING.format(needs="", orientation="portrait")
        yield f"\\begin{{table}}[htbp]\n\\centering\\small\n\\caption{{{caption}}}\\smallskip\n"
        yield f"\\begin{{tabular}}{{{layout}}}\n\\hline\n{header} \\\\\n\\hline\n"
        closing = "\\end{tabular}\n\\end{table}"
    else:
        yield _LATEX_OPENING.format(needs=" It needs longtable.", orientation="landscape")
        yield f"{{\\footnotesize\n\\begin{{longtable}}{{{layout}}}\n\\caption{{{caption}}} \\\\\n"
        for head in ("endfirsthead", "endhead"):
            yield f"\\hline\n{header} \\\\\n\\hline\n\\{head}\n"
        closing = "\\end{longtable}}"
    for row in rows:
        yield f"{' & '.join(row)} \\\\\n"
    yield f"\\hline\n{closing}\n\\keymarkend\n"


def _latex_text(text: str) -> str:
    return "".join(
        _LATEX_SPECIAL.get(character)
        or (character if _LATEX_PLAIN.match(character) else f"{{[U+{ord(character):04X}]}}")
        for character in unicodedata.normalize("NFC", text)
    )


def _printed_rows(table: Table, escape: Callable[[str], str]) -> Iterator[list[str]]:
    """The caption, the header and then each row, escaped and on one line."""

    def printed(cell: Cell) -> str:
        if isinstance(cell, str):
            return escape(" ".join(cell.split()))
        return UNDEFINED if cell is None else str(cell)

    shown = [place for place, column in enumerate(table.columns) if column.heading]
    yield [printed(table.caption)]
    yield [printed(table.columns[place].heading) for place in shown]
    for row in table.rows:
        yield [printed(row[place]) for place in shown]
