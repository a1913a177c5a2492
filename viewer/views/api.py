"""`POST /api/suggest`: text or HTML in, keywords out. Nothing is stored."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from extraction import Keyword, extract
from extraction.errors import KeymarkError, LimitError
from extraction.methods import DEFAULT_METHOD
from extraction.readers import read_html
from extraction.readers.limits import MB

MOST_BYTES = 5 * MB
MOST_KEYWORDS = 1000


@csrf_exempt
def suggest(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return JsonResponse({"error": "Send a POST."}, status=405, headers={"Allow": "POST"})
    try:
        return JsonResponse(_answer(_question(request)))
    except KeymarkError as error:
        status = 413 if isinstance(error, LimitError) else 400
        return JsonResponse({"error": str(error)}, status=status)


def _question(request: HttpRequest) -> dict[str, Any]:
    body = request.read(MOST_BYTES + 1)
    if len(body) > MOST_BYTES:
        raise LimitError(f"The request is over the limit of {MOST_BYTES // MB} MB.")
    try:
        question = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise KeymarkError(f"The request is not JSON: {error}.") from None
    if not isinstance(question, dict):
        raise KeymarkError('Send a JSON object, such as {"text": "…"}.')
    return {name: value for name, value in question.items() if value is not None}


def _answer(question: dict[str, Any]) -> dict[str, Any]:
    if ("text" in question) == ("html" in question):
        raise KeymarkError("Give either “text” or “html”.")
    for name in ("text", "html", "method"):
        if not isinstance(question.get(name, ""), str):
            raise KeymarkError(f"“{name}” must be a string.")
    method, top = question.get("method", DEFAULT_METHOD), question.get("top")
    if top is not None and not (type(top) is int and 1 <= top <= MOST_KEYWORDS):
        raise KeymarkError(f"“top” must be a whole number from 1 to {MOST_KEYWORDS:,}.")

    if "text" in question:
        return {"keywords": list(map(_fields, extract(question["text"], method, top)))}
    # Spans cannot point into markup, so the answer carries the text that they do point into.
    content = read_html(question["html"])
    return {"keywords": list(map(_fields, extract(content, method, top))), "text": content.text}


def _fields(keyword: Keyword) -> dict[str, Any]:
    fields = {"text": keyword.text, "score": keyword.score, "spans": keyword.spans}
    return fields | {"article": keyword.article} if keyword.article else fields


urlpatterns = [path("api/suggest", suggest, name="suggest")]
