"""Training `learned` on a collection's own subjects."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from extraction.learning.adapting.validation import FEWEST_OBJECTS, FEWEST_SUBJECTS
from extraction.learning.labels import CUT
from extraction.learning.model import built_in_version
from extraction.methods.learned import LEARNED
from viewer.models import Collection, Training
from viewer.services.analysis import queue, training


@require_safe
def report(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    last = Training.objects.filter(collection=collection).first()
    context = {
        "collection": collection,
        "tab": "settings",
        "progress": queue.progress_of(collection),
        "training": last,
        "is_outdated": last and last.base_version != built_in_version(),
        "is_switched_on": LEARNED in collection.methods,
        "cut": CUT,
        "fewest_objects": FEWEST_OBJECTS,
        "fewest_subjects": FEWEST_SUBJECTS,
    }
    return render(request, "training/report.html", context)


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    queue.queue_training(get_object_or_404(Collection, pk=pk))
    return redirect("train", pk)


@require_POST
def forget(request: HttpRequest, pk: int) -> HttpResponse:
    training.forget(get_object_or_404(Collection, pk=pk))
    messages.success(request, "This collection uses the built-in model again.")
    return redirect("train", pk)


urlpatterns = [
    path("collections/<int:pk>/training/", report, name="train"),
    path("collections/<int:pk>/training/start/", start, name="start-training"),
    path("collections/<int:pk>/training/forget/", forget, name="forget-training"),
]
