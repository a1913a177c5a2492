"""The rules that need only one learning object. Each gives a finding or None."""

from collections import defaultdict

from extraction.anomalies.findings import (
    ABSENT_SUBJECTS,
    JUNK_SUBJECTS,
    LITTLE_TEXT,
    NO_SUBJECTS,
    OTHER_LANGUAGE,
    REPEATED_SUBJECTS,
    Finding,
    Remark,
    Rule,
)
from extraction.anomalies.profiles import AuditedObject, AuditedPage
from extraction.anomalies.wording import junk_fault
from extraction.plurals import counted

FEWEST_WORDS = 20
"""A document with fewer has too little text."""


def little_text(item: AuditedObject) -> Finding | None:
    thin = {
        page.id: counted(page.profile.words, "word") if page.profile.words else "no text"
        for page in _texts(item)
        # Chinese or Thai has few spaces however long it is.
        if page.profile.words < FEWEST_WORDS and (page.profile.is_english or not page.profile.words)
    }
    evidence = (
        f"Fewer than {FEWEST_WORDS} words are left once menus, code and repeated text are set "
        "aside, as happens with Flash shells, framesets and empty pages."
    )
    if not item.pages:
        evidence = (
            "This record came without pages, and its title and description have fewer than "
            f"{FEWEST_WORDS} words."
        )
    return _about_pages(LITTLE_TEXT, evidence, item, thin)


def other_language(item: AuditedObject) -> Finding | None:
    foreign = {
        page.id: "not in English"
        for page in _texts(item)
        if page.profile.words and not page.profile.is_english
    }
    evidence = "The methods are built for English, so this text gets no keywords."
    return _about_pages(OTHER_LANGUAGE, evidence, item, foreign)


def no_subjects(item: AuditedObject) -> Finding | None:
    if item.subjects or (item.pages and all(page.own_subjects for page in item.pages)):
        return None
    evidence = "Neither a record nor the pages' own tags give this object a subject."
    return Finding(NO_SUBJECTS, evidence, {item.id: ""}, item.sharing_gold)


def absent_subjects(item: AuditedObject) -> Finding | None:
    subjects = dict.fromkeys(subject.text for subject in item.subjects)
    # A bare title says nothing against its record's subjects.
    fewest = 1 if item.pages else FEWEST_WORDS
    has_text = item.profile.words >= fewest and item.profile.is_english
    if not has_text or subjects.keys() - item.profile.absent:
        return None
    evidence = f"Its text, of {counted(item.profile.words, 'word')}, names none of its subjects."
    return _about_subjects(ABSENT_SUBJECTS, evidence, item, [Remark(text) for text in subjects])


def junk_subjects(item: AuditedObject) -> Finding | None:
    absent = set(item.profile.absent)
    remarks = [
        Remark(text, fault)
        for text in dict.fromkeys(subject.text for subject in item.subjects)
        if (fault := junk_fault(text, in_text=text not in absent))
    ]
    evidence = "These values do not name a topic, so they mislead both searches and scores."
    return _about_subjects(JUNK_SUBJECTS, evidence, item, remarks)


def repeated_subjects(item: AuditedObject) -> Finding | None:
    # Two files, or two languages' fields, may well name the same subject.
    copies = defaultdict(list)
    for subject, key in zip(item.subjects, item.keys, strict=True):
        copies[subject.path, subject.field, key].append(subject.text)
    remarks = [
        Remark(texts[0], f"{len(texts)} times: " + ", ".join(f"“{text}”" for text in texts))
        for texts in copies.values()
        if len(texts) > 1
    ]
    evidence = "The record gives a subject more than once, counting case and plurals as the same."
    return _about_subjects(REPEATED_SUBJECTS, evidence, item, remarks)


OBJECT_RULES = (
    little_text,
    other_language,
    no_subjects,
    absent_subjects,
    junk_subjects,
    repeated_subjects,
)


def _texts(item: AuditedObject) -> list[AuditedPage]:
    """Its pages or, for a record that came alone, the text made of its title and description."""
    return list(item.pages) or [AuditedPage(item.id, item.profile)]


def _about_pages(
    rule: Rule, evidence: str, item: AuditedObject, pages: dict[int, str]
) -> Finding | None:
    whole = [item.id] if len(pages) == len(item.pages) else []
    return Finding(rule, evidence, pages, frozenset([*pages, *whole])) if pages else None


def _about_subjects(
    rule: Rule, evidence: str, item: AuditedObject, remarks: list[Remark]
) -> Finding | None:
    if not remarks:
        return None
    return Finding(rule, evidence, {item.id: ""}, item.sharing_gold, tuple(remarks))
