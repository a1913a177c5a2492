"""What the reviewing views share: who is at work, and telling them why a form was refused."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest


def reviewer_of(request: HttpRequest) -> str:
    """The account's name; empty where no login is asked."""
    return request.user.get_username()


def is_valid(request: HttpRequest, form: forms.Form) -> bool:
    """For a form that is never shown again: its errors become messages on the next page."""
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return not form.errors
