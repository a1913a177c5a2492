"""Subject review: the objects to work through, and the page on which one is reviewed."""

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from viewer.models import Collection, Decision, Document, LearningObject
from viewer.services.lookup.paging import by_owner, page_of
from viewer.services.review import blocking, decisions
from viewer.services.review.suggestions import agreeing_methods, suggestions
from viewer.services.review.triage import open_findings
from viewer.views.reviewers import is_valid, reviewer_of

_ROWS = 50
_BLOCK = "block"


class DecisionForm(forms.Form):
    kind = forms.ChoiceField(choices=[*Decision.Kind.choices, (_BLOCK, "Blocked")])
    phrase = forms.CharField(error_messages={"required": "Type a phrase first."})
    wording = forms.CharField(required=False)


@require_safe
def objects(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    everything = collection.learning_objects.only("collection", "title", "path", "subject_count")
    reviewed = Exists(Decision.objects.filter(learning_object=OuterRef("pk")))
    lists = {
        "waiting": everything.filter(~reviewed),
        "reviewed": everything.filter(reviewed),
        "bare": everything.filter(subject_count=0),
    }
    show = request.GET.get("show", "")
    page = page_of(lists.get(show, everything), _ROWS, request.GET.get("page"))
    made = by_owner(Decision.objects.all(), "learning_object", [item.pk for item in page])
    context = {
        "collection": collection,
        "tab": "review",
        "show": show if show in lists else "",
        "page": page,
        "rows": [(item, made[item.pk]) for item in page],
        "reviewed_count": lists["reviewed"].count(),
        "first_waiting": lists["waiting"].first(),
    }
    return render(request, "review/objects.html", context)


@require_safe
def review(request: HttpRequest, pk: int) -> HttpResponse:
    document = _pseudo_document(pk)
    item, collection = document.learning_object, document.collection
    made = list(item.decisions.all())
    subjects = decisions.replay(item.subjects, made)
    settled = [subject.text for subject in subjects] + [decision.phrase for decision in made]
    neighbours = collection.learning_objects.only("collection", "title")
    history = sorted([*made, *item.blocked_phrases.all()], key=lambda act: act.signed_at)[::-1]
    context = {
        "collection": collection,
        "object": item,
        "document": document,
        "subjects": decisions.subject_lines(subjects, item.subjects),
        "suggestions": suggestions(document, settled),
        "history": history,
        "undoable": next((act for act in history if act.reviewer == reviewer_of(request)), None),
        "findings": open_findings(collection).filter(
            flags__document=document, flags__is_named=True
        ),
        "previous": neighbours.filter(pk__lt=pk).last(),
        "next": neighbours.filter(pk__gt=pk).first(),
        "place": neighbours.filter(pk__lte=pk).count(),
        "longest_phrase": decisions.LONGEST_PHRASE,
    }
    return render(request, "review/object.html", context)


@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    document = _pseudo_document(pk)
    form = DecisionForm(request.POST)
    if is_valid(request, form):
        try:
            _carry_out(document, reviewer_of(request), **form.cleaned_data)
        except decisions.DecisionError as refusal:
            messages.warning(request, str(refusal))
    return redirect("review-object", pk)


def _carry_out(document: Document, reviewer: str, kind: str, phrase: str, wording: str) -> None:
    if kind == _BLOCK:
        blocking.block(document.collection, phrase, reviewer, document.learning_object)
        return
    was_suggested = kind in (Decision.Kind.ACCEPT, Decision.Kind.REJECT)
    decisions.decide(
        document.learning_object,
        Decision.Kind(kind),
        phrase,
        wording=wording or None,
        methods=agreeing_methods(document, phrase) if was_suggested else (),
        reviewer=reviewer,
    )


@require_POST
def undo(request: HttpRequest, pk: int, decision: int) -> HttpResponse:
    """Undoing twice does no harm: another reviewer may have been quicker."""
    item = get_object_or_404(LearningObject, pk=pk)
    if made := item.decisions.filter(pk=decision).first():
        decisions.undo(made)
    return redirect("review-object", pk)


@require_POST
def undo_block(request: HttpRequest, pk: int, blocked: int) -> HttpResponse:
    item = get_object_or_404(LearningObject, pk=pk)
    if made := item.blocked_phrases.filter(pk=blocked).first():
        blocking.unblock(made)
    return redirect("review-object", pk)


def _pseudo_document(pk: int) -> Document:
    documents = Document.objects.select_related("collection", "learning_object")
    return get_object_or_404(documents, learning_object=pk, kind=Document.Kind.OBJECT)


urlpatterns = [
    path("collections/<int:pk>/review/", objects, name="review"),
    path("objects/<int:pk>/review/", review, name="review-object"),
    path("objects/<int:pk>/decisions/", decide, name="decide"),
    path("objects/<int:pk>/decisions/<int:decision>/undo/", undo, name="undo-decision"),
    path("objects/<int:pk>/blocked/<int:blocked>/undo/", undo_block, name="undo-block"),
]
