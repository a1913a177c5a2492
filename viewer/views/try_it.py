"""Try it: paste text or HTML and see every method's highlights. Nothing is stored."""

import re

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_http_methods

from extraction.document import Block, BlockKind
from extraction.document import Document as Content
from extraction.errors import KeymarkError
from extraction.readers import read_html
from viewer.services.reading.opening import open_content
from viewer.services.reading.options import Options

MOST_CHARACTERS = 200_000
_TAG = re.compile(r"</[a-z][a-z0-9]*>|<(?:!doctype|html|body|p|br|h[1-6]|div)\b", re.IGNORECASE)


class TryForm(forms.Form):
    text = forms.CharField(
        label="Text or HTML",
        widget=forms.Textarea(
            {"rows": 9, "placeholder": "Paste a lesson, a chapter or an abstract"}
        ),
        help_text=f"Up to {MOST_CHARACTERS:,} characters, in English.",
        error_messages={"required": "Paste some text first."},
    )
    subjects = forms.CharField(
        label="Subjects, if you have some",
        required=False,
        max_length=10_000,
        help_text="Separate them with semicolons, and each method is scored against them.",
    )

    def clean_text(self) -> Content:
        text = self.cleaned_data["text"]
        if len(text) > MOST_CHARACTERS:
            raise forms.ValidationError(
                f"That is {len(text):,} characters, over the limit of {MOST_CHARACTERS:,}."
                " Upload longer texts instead."
            )
        try:
            return read_html(text) if _TAG.search(text) else _paragraphs(text)
        except KeymarkError as error:
            raise forms.ValidationError(f"That cannot be read: {error}.") from None

    def clean_subjects(self) -> list[str]:
        return list(filter(None, map(str.strip, self.cleaned_data["subjects"].split(";"))))


def _paragraphs(text: str) -> Content:
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n\s*\n", text))
    return Content(tuple(Block(BlockKind.PARAGRAPH, each) for each in paragraphs))


@require_http_methods(["GET", "HEAD", "POST"])
def try_it(request: HttpRequest) -> HttpResponse:
    form = TryForm(request.POST if request.method == "POST" else None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        content, subjects = form.cleaned_data["text"], form.cleaned_data["subjects"]
        reader = open_content(content, subjects, Options.of(request.POST))
        context |= {"reader": reader, "part": reader.whole()}
    return render(request, "try/try.html", context)


urlpatterns = [path("try/", try_it, name="try")]
