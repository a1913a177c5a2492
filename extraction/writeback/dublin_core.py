"""Change the subjects in a Dublin Core file, or write a new one."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

from extraction.readers import dublin_core, xml
from extraction.readers.blocks import visible
from extraction.readers.dublin_core import Statement
from extraction.readers.fields import is_subject
from extraction.readers.metadata import find_items
from extraction.readers.objects import Dialect
from extraction.readers.subjects import split_subjects
from extraction.readers.xml import Element
from extraction.writeback.revisions import Change, surviving
from extraction.writeback.splicing import Splicer, qualified_name

_DC = "http://purl.org/dc/elements/1.1/"
_OAI_DC = "http://www.openarchives.org/OAI/2.0/oai_dc/"
_ELEMENTS = """title creator subject description publisher contributor date type format identifier
    source language relation coverage rights""".split()


def new_record(fields: Iterable[tuple[str, str]]) -> bytes:
    """An oai_dc file of those fields that are Dublin Core elements."""
    elements = (
        f"  <dc:{name}>{escape(visible(text))}</dc:{name}>\n"
        for name, text in fields
        if text and name in _ELEMENTS
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<oai_dc:dc xmlns:oai_dc="{_OAI_DC}" xmlns:dc="{_DC}">\n{"".join(elements)}</oai_dc:dc>\n'
    ).encode()


def edited(content: bytes, changes: Mapping[str, Change]) -> bytes:
    """The file with each record's subjects changed, by the record's key, and nothing else."""
    if not any(changes.values()):
        return content
    splicer = Splicer(content)
    nodes = dublin_core.rdf_nodes(splicer.root)
    for key, item in find_items(splicer.root):
        if change := changes.get(key):
            statements = list(dublin_core.statements(item, nodes))
            subjects = [each for each in statements if is_subject(each.value.name)]
            needed = {each.field for each in statements if not is_subject(each.value.name)}
            rewritten = _remove(splicer, item, subjects, needed, change)
            _add(splicer, item, subjects or statements, rewritten + change.added)
    return splicer.result()


def _remove(
    splicer: Splicer, item: Element, subjects: list[Statement], needed: set[Element], change: Change
) -> list[str]:
    """Returns the subjects that had to go with the removed ones, and must be written anew.

    The `needed` fields hold something besides subjects, such as a shelf mark in an RDF list.
    """
    kept = change.wordings()
    rewritten = []
    for field, group in groupby(subjects, key=lambda statement: statement.field):
        edits = [(each, surviving(each.value.text, kept)) for each in group]
        if all(text == each.value.text for each, text in edits):
            continue
        # A value in an attribute, or in an RDF node that other items may share, is written anew.
        holder = edits[0][0].holder
        is_inline = field is not item and field in (holder, *holder.iterancestors())
        if is_inline and (field in needed or any(text for _, text in edits)):
            for each, text in edits:
                if text is None:
                    splicer.remove(dublin_core.list_entry(each.holder))
                elif text != each.value.text:
                    splicer.set_text(each.holder, text)
            continue
        rewritten += [subject for _, text in edits for subject in split_subjects(text or "")]
        if field is item:
            splicer.remove_attribute(item, "subject")
        else:
            for element in (field, *_refinements(field, item)):
                splicer.remove(element)
    return rewritten


def _refinements(field: Element, item: Element) -> list[Element]:
    """EPUB's notes on a subject, which would be left pointing at nothing."""
    target = f"#{field.get('id')}"
    return [other for other in xml.children(item) if other.get("refines") == target]


def _add(splicer: Splicer, item: Element, neighbours: list[Statement], subjects: list[str]) -> None:
    if not subjects:
        return
    fields = [each.field for each in neighbours if each.field is not item]
    last = fields[-1] if fields else None
    name, attributes = _subject_tag(item, fields)
    splicer.insert(item, last, [f"<{name}{attributes}>{escape(s)}</{name}>" for s in subjects])


def _subject_tag(item: Element, fields: list[Element]) -> tuple[str, str]:
    """The name and attributes of a new subject, in the manner of the fields beside it."""
    if dublin_core.dialect_of(item) is Dialect.DSPACE:
        if fields and xml.name(fields[0]) == "field":  # DSpace's own harvesting format
            return qualified_name(fields[0]), ' mdschema="dc" element="subject"'
        languages = (xml.attribute(field, "language") for field in fields)
        english = next((code for code in languages if code.lower().startswith("en")), "")
        language = f" language={quoteattr(english)}" if english else ""
        return "dcvalue", f' element="subject" qualifier="none"{language}'
    if not fields:
        return "dc:subject", "" if item.nsmap.get("dc") == _DC else f' xmlns:dc="{_DC}"'
    model = fields[-1]
    prefix, namespace = model.prefix, xml.namespace(model)
    local_name = "Subject" if model.tag.rpartition("}")[2].istitle() else "subject"
    is_declared = item.nsmap.get(prefix, "") == namespace
    declaration = f" xmlns{f':{prefix}' if prefix else ''}={quoteattr(namespace)}"
    return f"{prefix}:{local_name}" if prefix else local_name, "" if is_declared else declaration
