"""Course sites made from abstracts: the training data has nothing that a cataloguer described.

One abstract is the description, related ones are the sessions, and papers give the readings. The
subjects are those that indexers gave the description, or several of the sessions.
"""

import re
from collections import Counter
from pathlib import Path
from random import Random

from extraction.document import Document
from extraction.evaluation import Subject
from extraction.learning.building.site_pages import Course, Reading, Session, site_pages
from extraction.readers.benchmark import Line, read_lines

_SITES = 400
_LONGEST_SUBJECT = 3  # words: cataloguers write shorter subjects than these indexers did
_FEWEST_SESSIONS_OF_A_THEME = 3
_REFERENCE = re.compile(r"\[\d+\] ([^\[\]]{10,120}?\w\w\.) ([^\[\].]{20,120})(\.[^\[\]]{5,200})")


def course_sites(abstracts: Path, papers: Path) -> list[tuple[list[Document], list[Subject]]]:
    sessions = list(map(_session, _lines(abstracts)))
    readings = [
        Reading(*found) for line in _lines(papers) for found in _REFERENCE.findall(line.text)
    ]
    chance = Random(0)
    courses = [
        _course(first, sessions, readings, chance)
        for first in chance.sample(sessions, min(_SITES, len(sessions)))
    ]
    return [(site_pages(one, chance), list(map(Subject, one.subjects))) for one in courses]


def _course(
    first: Session, sessions: list[Session], readings: list[Reading], chance: Random
) -> Course:
    own = set(first.topics)
    others = [session for session in sessions if session is not first]
    others.sort(key=lambda session: -len(own.intersection(session.topics)))
    related = others[: chance.randint(8, 35)]
    chance.shuffle(related)
    shared = Counter(topic for session in related for topic in session.topics)
    themes = {topic for topic, count in shared.items() if count >= _FEWEST_SESSIONS_OF_A_THEME}
    start = chance.randrange(len(readings))
    return Course(
        first.title,
        first.text,
        related,
        readings[start : start + chance.randint(0, 60)],
        prerequisites=[topic for one in chance.choices(others, k=2) for topic in one.topics[-1:]],
        subjects=sorted(own | themes),
    )


def _lines(path: Path) -> list[Line]:
    with path.open("rb") as stream:
        return list(read_lines(stream, path.name))


def _session(line: Line) -> Session:
    given = [variants[0] for variants in line.fields["keyphrases"]]
    given += line.fields.get("controlled", [])
    short = (text.lower() for text in given if len(text.split()) <= _LONGEST_SUBJECT)
    return Session(line.title, line.text + ".", list(dict.fromkeys(short)))
