"""The anomaly queue, one card at a time, and the list of all findings."""

from django import forms
from django.contrib import messages
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from extraction.anomalies.findings import FLASH_CARD, PASTED_SUBJECTS, RULES
from viewer.models import Collection, Document, Finding, Flag, Note
from viewer.services.analysis.queue import progress_of
from viewer.services.lookup.paging import by_owner, in_order, page_of
from viewer.services.review import triage
from viewer.services.review.exclusions import current_findings
from viewer.services.stored import contents_of, repeats_of
from viewer.views.reviewers import is_valid, reviewer_of

_ROWS = 50
_EXCERPT_LENGTH = 400


class CardForm(forms.Form):
    card = forms.IntegerField(required=False)


class AnswerForm(forms.Form):
    state = forms.ChoiceField(choices=Finding.State.choices, required=False)
    """Empty for a card that is skipped."""
    note = forms.CharField(max_length=triage.LONGEST_NOTE, required=False)


class FilterForm(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        widget=forms.SearchInput({"placeholder": "Title, id, subject or note"}),
    )
    rule = forms.ChoiceField(
        choices=[("", "Every kind"), *((rule.id, rule.label) for rule in RULES.values())],
        label="Kind",
        required=False,
    )
    state = forms.ChoiceField(choices=[("", "Any"), *Finding.State.choices], required=False)

    def findings(self, collection: Collection) -> QuerySet[Finding]:
        self.full_clean()  # a filter that makes no sense is ignored
        findings = current_findings(collection)
        if rule := self.cleaned_data.get("rule"):
            findings = findings.filter(rule_id=rule)
        if state := self.cleaned_data.get("state"):
            findings = findings.filter(state=state)
        if words := self.cleaned_data.get("q"):
            noted = Note.objects.filter(text__icontains=words).values("finding")
            findings = findings.filter(Q(names__contains=words.casefold()) | Q(pk__in=noted))
        return findings


@require_safe
def queue(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    asked = CardForm(request.GET)
    card = asked.cleaned_data["card"] if asked.is_valid() else None
    findings = current_findings(collection)
    finding = findings.filter(pk=card or 0).first() or triage.open_findings(collection).first()
    context = {
        "collection": collection,
        "tab": "anomalies",
        "finding": finding,
        "counts": findings.aggregate(
            all=Count("pk"), open=Count("pk", filter=Q(state=Finding.State.OPEN))
        ),
        "undoable": triage.last_settled(collection, reviewer_of(request)),
        "progress": progress_of(collection),
        "longest_note": triage.LONGEST_NOTE,
    }
    if finding:
        exhibits, shared = triage.exhibits(finding)
        quoted = exhibits[:1] if finding.rule is FLASH_CARD else []
        context |= {
            "exhibits": exhibits,
            "shared": shared,
            "unshown": finding.document_count - len(exhibits),
            "excerpt": _excerpt(collection, [exhibit.flag.document for exhibit in quoted]),
            "mended": triage.decisions_on(exhibits if finding.rule.action == "review" else []),
            "compares_subjects": finding.rule in (FLASH_CARD, PASTED_SUBJECTS),
        }
    return render(request, "anomalies/queue.html", context)


def _excerpt(collection: Collection, pages: list[Document]) -> str:
    contents = contents_of(pages, repeats_of(collection.pk))
    opening = "".join(content.prose for content in contents).lstrip()[:_EXCERPT_LENGTH]
    return "\n".join(filter(None, opening.splitlines()))


@require_POST
def answer(request: HttpRequest, pk: int, card: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    chosen = current_findings(collection).filter(pk=card)
    form = AnswerForm(request.POST)
    following = finding = chosen.first()
    if not finding:
        messages.info(request, "That finding has gone: its cause was put right or deleted.")
    elif is_valid(request, form):
        state, reviewer = form.cleaned_data["state"], reviewer_of(request)
        triage.add_note(chosen, form.cleaned_data["note"], reviewer)
        if state and not triage.settle(collection, chosen, state, reviewer):
            finding.refresh_from_db()
            by = "" if finding.is_open else f" by {finding.who}"
            messages.warning(request, f"This finding was already {finding.state}{by}.")
        elif state != Finding.State.OPEN and "stay" not in request.POST:
            following = triage.next_open(collection, finding)
    query = {"card": following.pk} if following else None
    return redirect(reverse("anomalies", args=[pk], query=query))


@require_safe
def listing(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    filters = FilterForm(request.GET)
    findings = filters.findings(collection)
    ids = findings.values_list("pk", flat=True)
    # A search is made once, not once to count and again for the rows.
    found = list(ids) if filters.cleaned_data.get("q") else ids
    page = page_of(found, _ROWS, request.GET.get("page"))
    first = Flag.objects.filter(finding=OuterRef("pk"), is_named=True)[:1]
    rows = Finding.objects.defer("facts", "names").annotate(
        title=Subquery(first.values("document__title")),
        path=Subquery(first.values("document__path")),
    )
    notes = by_owner(Note.objects.all(), "finding", page)
    context = {
        "collection": collection,
        "tab": "anomalies",
        "filters": filters,
        "page": page,
        "findings": [(finding, notes[finding.pk]) for finding in in_order(rows, page)],
        "longest_note": triage.LONGEST_NOTE,
    }
    return render(request, "anomalies/list.html", context)


@require_POST
def answer_many(request: HttpRequest, pk: int) -> HttpResponse:
    """The query string holds the list's filters, which "all that match" refers to."""
    collection = get_object_or_404(Collection, pk=pk)
    chosen = FilterForm(request.GET).findings(collection)
    form = AnswerForm(request.POST)
    form.fields["state"].required = True
    if "all" not in request.POST:
        form.fields["finding"] = forms.ModelMultipleChoiceField(
            current_findings(collection),
            error_messages={
                "required": "Tick at least one finding first.",
                "invalid_choice": "One of those findings has gone. Tick the others again.",
            },
        )
    if is_valid(request, form):
        chosen = form.cleaned_data.get("finding", chosen)
        state, reviewer = form.cleaned_data["state"], reviewer_of(request)
        changed = triage.settle(collection, chosen, state, reviewer)
        triage.add_note(Finding.objects.filter(pk__in=changed), form.cleaned_data["note"], reviewer)
        _report(request, len(changed), state)
    return redirect(reverse("findings", args=[pk], query=request.GET))


def _report(request: HttpRequest, count: int, state: str) -> None:
    done = "reopened" if state == Finding.State.OPEN else state
    if count:
        messages.success(request, f"{count:,} finding{pluralize(count)} {done}.")
    elif state == Finding.State.OPEN:
        messages.info(request, "Those findings are open already.")
    else:
        messages.info(request, "Those findings are decided already. Reopen them to change that.")


urlpatterns = [
    path("collections/<int:pk>/anomalies/", queue, name="anomalies"),
    path("collections/<int:pk>/anomalies/<int:card>/", answer, name="answer-finding"),
    path("collections/<int:pk>/anomalies/list/", listing, name="findings"),
    path("collections/<int:pk>/anomalies/answer/", answer_many, name="answer-findings"),
]
