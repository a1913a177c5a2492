"""The upload page, and its question: update or add?"""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from extraction.errors import KeymarkError, LimitError
from extraction.readers import limits, names
from extraction.readers.subjects import split_subjects
from viewer.models import Collection
from viewer.models.collections import LONGEST_NAME
from viewer.services.editing import collection_name
from viewer.services.intake.uploads import Upload
from viewer.views.receiving import UploadReceiver

_TITLES_SHOWN = 12
_READ_SUFFIXES = (
    names.PAGE_SUFFIXES
    + names.METADATA_SUFFIXES
    + names.ARCHIVE_SUFFIXES
    + names.BENCHMARK_SUFFIXES
)


class UploadForm(forms.Form):
    collection = forms.ModelChoiceField(
        Collection.objects.all(), required=False, label="Into", empty_label="A new collection"
    )
    name = forms.CharField(
        label="Name of the new collection",
        max_length=LONGEST_NAME,
        required=False,
        help_text="Leave it empty to use the name of the folder or file.",
    )
    title = forms.CharField(max_length=500, required=False)
    subjects = forms.CharField(
        widget=forms.Textarea({"rows": 3}),
        max_length=20_000,
        required=False,
        help_text="One on each line, or separated by semicolons. Keywords are scored against them.",
    )

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if not name or self.cleaned_data.get("collection"):
            return ""
        name = collection_name(name)
        if Collection.objects.filter(name=name).exists():
            raise forms.ValidationError(
                f"There is already a collection called “{name}”. Choose it, or another name."
            )
        return name

    def clean_subjects(self) -> list[str]:
        return split_subjects(self.cleaned_data["subjects"].replace("\n", ";"))


# The token is in the body, which must not be read before the receiver is in place. So the check
# is made one step later, by `_receive`.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, UploadForm(initial=request.GET.dict()))
    received = Upload.begin()
    request.upload_handlers = [UploadReceiver(received)]
    try:
        return _receive(request, received)
    except KeymarkError as error:  # in the middle of the body, so the form's fields are lost
        cause = f"The upload is {error}." if isinstance(error, LimitError) else str(error)
        return _page(request, UploadForm(), cause)
    finally:
        if not received.replacements:
            received.discard()


@csrf_protect
def _receive(request: HttpRequest, received: Upload) -> HttpResponse:
    form = UploadForm(request.POST)
    if not form.is_valid():
        causes = (str(error) for errors in form.errors.values() for error in errors)
        return _page(request, form, " ".join(causes))
    if not received.paths:
        return _page(request, form, "Choose a zip, a folder or some files first.")
    chosen = form.cleaned_data
    received.collection_id = chosen["collection"] and chosen["collection"].pk
    received.collection_name = chosen["name"]
    received.title, received.subjects = chosen["title"], chosen["subjects"]
    try:
        done = received.import_or_wait()
    except KeymarkError as error:
        return _page(request, form, str(error))
    return redirect("import", done.pk) if done else redirect("upload-question", received.token)


@require_http_methods(["GET", "HEAD", "POST"])
def question(request: HttpRequest, token: UUID) -> HttpResponse:
    waiting = Upload.waiting(token)
    if waiting is None:
        messages.info(request, "That upload is no longer waiting for an answer.")
        return redirect("upload")
    collection = get_object_or_404(Collection, pk=waiting.collection_id)
    if request.method != "POST":
        context = {
            "collection": collection,
            "upload": waiting,
            "titles": waiting.replacements[:_TITLES_SHOWN],
            "more": max(0, len(waiting.replacements) - _TITLES_SHOWN),
        }
        return render(request, "imports/question.html", context)
    try:
        if (answer := request.POST.get("answer")) in ("update", "add"):
            return redirect("import", waiting.finish(add=answer == "add").pk)
        messages.info(request, "The upload was cancelled, and nothing changed.")
        return redirect("collection", collection.pk)
    except KeymarkError as error:
        return _page(request, UploadForm(), str(error))
    finally:
        waiting.discard()


def _page(request: HttpRequest, form: UploadForm, refusal: str = "") -> HttpResponse:
    context: dict[str, Any] = {
        "form": form,
        "refusal": refusal,
        "limits": limits,
        "read_suffixes": " ".join(_READ_SUFFIXES),
    }
    return render(request, "imports/upload.html", context, status=400 if refusal else 200)


urlpatterns = [
    path("upload/", upload, name="upload"),
    path("upload/<uuid:token>/", question, name="upload-question"),
]
