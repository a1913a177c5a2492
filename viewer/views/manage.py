"""A collection's settings, and renaming and deleting collections and objects."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from extraction.errors import KeymarkError
from extraction.methods import METHODS
from viewer.models import Collection, LearningObject
from viewer.models.collections import LONGEST_NAME, MOST_KEYWORDS
from viewer.services import editing
from viewer.services.analysis.queue import queue_refresh

_form_page = require_http_methods(["GET", "HEAD", "POST"])


class SettingsForm(forms.Form):
    methods = forms.MultipleChoiceField(
        choices=[(method.id, method.label) for method in METHODS.values()],
        error_messages={"required": "Choose at least one method."},
    )
    keyword_count = forms.IntegerField(
        label="Number of keywords",
        min_value=1,
        max_value=MOST_KEYWORDS,
        help_text="For each document. Methods marked “natural number” keep their own.",
    )


class NameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)


class TitleForm(forms.Form):
    name = forms.CharField(label="Title", help_text="Later imports leave this title alone.")


def _applied(form: forms.Form, change: Callable[..., None], *arguments: Any) -> bool:
    """Pass a valid form's values to `change`. Its refusal becomes the first field's error."""
    try:
        if form.is_valid():
            change(*arguments, *form.cleaned_data.values())
    except KeymarkError as error:
        form.add_error(next(iter(form.fields)), str(error))
    return form.is_valid()


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@_form_page
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    methods = [method.id for method in collection.methods]
    initial = {"methods": methods, "keyword_count": collection.keyword_count}
    form = SettingsForm(_posted(request), initial=initial)
    if _applied(form, editing.change_settings, collection):
        messages.success(request, "Settings saved.")
        return redirect("collection", pk)
    choices = sorted(METHODS.values(), key=lambda method: not method.by_default)
    context = {"collection": collection, "tab": "settings", "form": form, "methods": choices}
    return render(request, "collections/settings.html", context)


@require_POST
def refresh(request: HttpRequest, pk: int) -> HttpResponse:
    queue_refresh(get_object_or_404(Collection, pk=pk))
    messages.success(request, "Refreshing. The present results stay until the new ones are ready.")
    return redirect("collection", pk)


@_form_page
def rename_collection(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    form = NameForm(_posted(request), initial={"name": collection.name})
    if _applied(form, editing.rename_collection, collection):
        return redirect("collection", pk)
    context = {"target": collection, "noun": "collection", "form": form}
    return render(request, "collections/rename.html", context)


@_form_page
def rename_object(request: HttpRequest, pk: int) -> HttpResponse:
    learning_object = get_object_or_404(LearningObject, pk=pk)
    form = TitleForm(_posted(request), initial={"name": learning_object.title})
    if _applied(form, editing.rename_object, learning_object):
        return redirect("object", pk)
    context = {"target": learning_object, "noun": "object", "form": form}
    return render(request, "collections/rename.html", context)


@_form_page
def delete_collection(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    if request.method == "POST" and _deleted(request, editing.delete_collection, collection):
        return redirect("collections")
    return render(request, "collections/delete.html", {"target": collection, "noun": "collection"})


@_form_page
def delete_object(request: HttpRequest, pk: int) -> HttpResponse:
    learning_object = get_object_or_404(LearningObject, pk=pk)
    if request.method == "POST" and _deleted(request, editing.delete_object, learning_object):
        return redirect("collection", learning_object.collection_id)
    return render(request, "collections/delete.html", {"target": learning_object, "noun": "object"})


def _deleted(request: HttpRequest, delete: Callable[[Any], None], target: Any) -> bool:
    try:
        delete(target)
    except KeymarkError as error:
        messages.error(request, str(error))
        return False
    messages.success(request, f"Deleted “{target}”.")
    return True


urlpatterns = [
    path("collections/<int:pk>/settings/", settings, name="settings"),
    path("collections/<int:pk>/refresh/", refresh, name="refresh"),
    path("collections/<int:pk>/rename/", rename_collection, name="rename-collection"),
    path("collections/<int:pk>/delete/", delete_collection, name="delete-collection"),
    path("objects/<int:pk>/rename/", rename_object, name="rename-object"),
    path("objects/<int:pk>/delete/", delete_object, name="delete-object"),
]
