"""Lay a course out as a site, each time differently, so that a model learns no single layout."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from string import capwords
from typing import NamedTuple

from extraction.document import Block, BlockKind, Document, Emphasis, Style

_DESCRIPTION_HEADINGS = ("", "", "Course Description", "Overview", "About this course")
_TOPIC_SENTENCES = (
    *("Topics include {}.", "Topics covered: {}.", "This course covers {}."),
    *("We will study {}.", "Students are introduced to {}.", "Emphasis is placed on {}."),
    *("The subject examines {}.", "It treats several themes, such as {}."),
)
_SESSION_TITLES = ("{}", "{}", "{}", "{} (cont.)", "Introduction to {}", "{} II", "Lecture: {}")
_FILE_LABELS = ("", "", " (PDF)", " (PDF)", " (slides)", " (video)", " [PPT]")
_TASKS = (
    *("problem set", "homework", "quiz", "midterm exam", "final exam", "lab report", "essay"),
    *("term paper", "final project", "class participation", "oral presentation", "response paper"),
)
_RULES = (
    "Each {} is due at the start of class, and late work loses a grade.",
    "You may discuss the {} with other students, but must write your own solutions.",
    "The {} should be about five pages long, with a bibliography.",
    "There will be a {} in most weeks, based on the lectures, readings and discussions.",
    "Attendance counts, and the instructor will comment on your {} during office hours.",
    "A good {} makes a clear argument and supports it with evidence.",
    "Send the teaching assistant a draft of your {} before the end of the semester.",
)


class Session(NamedTuple):
    title: str
    text: str
    topics: list[str]


class Reading(NamedTuple):
    authors: str
    title: str
    source: str


class Course(NamedTuple):
    title: str
    description: str
    sessions: list[Session]
    readings: list[Reading]
    prerequisites: list[str]
    subjects: list[str]


def site_pages(course: Course, chance: Random) -> list[Document]:
    """A home page, and some of the other pages that courses have."""
    heading = chance.choice(_DESCRIPTION_HEADINGS)
    description = [_heading(heading)] if heading else []
    description += _paragraphs([f"{course.description} {_topic_sentence(course, chance)}".strip()])
    share_of_topics = chance.choice((0, 0.5, 0.9))
    titles = [
        _topic_title(one.topics, chance)
        if one.topics and chance.random() < share_of_topics
        else one.title
        for one in course.sessions
    ]
    tasks = chance.sample(_TASKS, chance.randint(2, 4))
    label = chance.choice(_FILE_LABELS)
    syllabus = [*(description if chance.random() < 0.5 else ()), *_rules(course, tasks, chance)]
    notes = (session.text for session in course.sessions[: chance.randint(2, 12)])
    handouts = (f"{capwords(tasks[0])} {number}{label}" for number in range(1, 7))
    possible = (
        (0.7, "Syllabus", syllabus),
        (0.9, "Calendar", _calendar(titles, tasks, chance)),
        (0.3, "Lecture Notes", _numbered(title + label for title in titles)),
        (0.6, "Notes", _paragraphs(notes)),
        (0.8, "Readings", _readings(course.readings, titles, chance)),
        (0.5, "Assignments", _numbered(handouts)),
    )
    pages = [_page(title, blocks) for share, title, blocks in possible if chance.random() < share]
    chance.shuffle(pages)
    return [_page(course.title, description), *pages]


def _topic_sentence(course: Course, chance: Random) -> str:
    """About half of what it lists are subjects."""
    taught = [topic for session in course.sessions for topic in session.topics]
    if not taught or chance.random() < 0.35:
        return ""
    size = chance.randint(2, 6)
    topics = chance.choices(course.subjects or taught, k=size) + chance.choices(taught, k=size)
    chance.shuffle(topics)
    return chance.choice(_TOPIC_SENTENCES).format(_in_a_row(topics, chance))


def _topic_title(topics: Sequence[str], chance: Random) -> str:
    some = _in_a_row(chance.choices(topics, k=chance.randint(1, 3)), chance)
    case = chance.choice((capwords, str.capitalize))
    return chance.choice(_SESSION_TITLES).format(case(some))


def _in_a_row(topics: Iterable[str], chance: Random) -> str:
    *most, last = dict.fromkeys(topics)
    comma = chance.choice((", ", ", ", "; "))
    return comma.join(most) + chance.choice((" and ", comma + "and ", comma)) * bool(most) + last


def _rules(course: Course, tasks: Sequence[str], chance: Random) -> Iterator[Block]:
    yield _heading("Prerequisites")
    yield from _paragraphs([capwords(" or ".join(course.prerequisites) or "none") + "."])
    yield _heading(chance.choice(("Requirements", "Grading", "Course Policies")))
    rules = chance.sample(_RULES, chance.randint(1, len(_RULES)))
    yield from _paragraphs(rule.format(chance.choice(tasks)) for rule in rules)
    yield from _table((task.capitalize(), f"{chance.randint(2, 8) * 5}%") for task in tasks)


def _calendar(titles: Sequence[str], tasks: Sequence[str], chance: Random) -> Iterator[Block]:
    dates = [f"{task.capitalize()} due" for task in tasks] + [""] * chance.randint(4, 30)
    return _table((str(at), title, chance.choice(dates)) for at, title in enumerate(titles, 1))


def _readings(
    readings: Sequence[Reading], titles: Sequence[str], chance: Random
) -> Iterator[Block]:
    """One list, or a few under each session's title."""
    is_by_session = chance.random() < 0.5
    for number, (authors, title, source) in enumerate(readings):
        if is_by_session and number % 3 == 0 and number // 3 < len(titles):
            yield Block(BlockKind.TABLE_CELL, titles[number // 3])
        italics = Emphasis(len(authors) + 1, len(authors) + 1 + len(title), Style.ITALIC)
        yield Block(BlockKind.LIST_ITEM, f"{authors} {title}{source}".strip(), 1, (italics,))


def _numbered(texts: Iterable[str]) -> Iterator[Block]:
    return _table((str(number), text) for number, text in enumerate(texts, 1))


def _table(rows: Iterable[Sequence[str]]) -> Iterator[Block]:
    cells = ((column, text) for row in rows for column, text in enumerate(row))
    return (Block(BlockKind.TABLE_CELL, text, column) for column, text in cells if text)


def _paragraphs(texts: Iterable[str]) -> Iterator[Block]:
    return (Block(BlockKind.PARAGRAPH, text) for text in texts)


def _heading(text: str) -> Block:
    return Block(BlockKind.HEADING, text, level=2)


def _page(title: str, blocks: Iterable[Block]) -> Document:
    return Document((Block(BlockKind.HEADING, title, level=1), *blocks))
