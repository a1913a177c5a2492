"""Loading and removing outside systems."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from extraction.errors import KeymarkError
from extraction.readers.limits import UPLOAD_SIZE
from viewer.models import Collection, Document
from viewer.services.scores import systems


class LoadForm(forms.Form):
    file = forms.FileField(label="Its keywords", help_text="A .jsonl or .jsonl.gz file.")
    name = forms.CharField(
        required=False,
        max_length=systems.NAME_LENGTH.most,
        label="Its name (optional)",
        help_text="In place of the name that the file gives it.",
    )


@require_http_methods(["GET", "HEAD", "POST"])
def outside_systems(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    form = LoadForm(request.POST, request.FILES) if request.method == "POST" else LoadForm()
    if form.is_valid():
        upload, name = form.cleaned_data["file"], form.cleaned_data["name"]
        try:
            UPLOAD_SIZE.check(upload.size)
            loaded = systems.load(collection, upload, upload.name, name)
        except KeymarkError as error:
            form.add_error("file", str(error))
        else:
            level = messages.WARNING if loaded.unknown_lines else messages.SUCCESS
            messages.add_message(request, level, str(loaded))
            return redirect("outside", pk)
    context = {
        "collection": collection,
        "tab": "settings",
        "form": form,
        "example": collection.documents.filter(kind=Document.Kind.PAGE).first(),
    }
    return render(request, "summary/systems.html", context, status=400 if form.errors else 200)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    system = request.POST.get("system", "")
    try:
        systems.remove(get_object_or_404(Collection, pk=pk), system)
    except KeymarkError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"Removed “{system}”.")
    return redirect("outside", pk)


urlpatterns = [
    path("collections/<int:pk>/systems/", outside_systems, name="outside"),
    path("collections/<int:pk>/systems/remove/", remove, name="remove-system"),
]
