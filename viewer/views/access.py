"""Logging in and out."""

from datetime import timedelta
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import path

from viewer.services import access

_KNOWN_BROWSER = "known_browser"
_TOO_MANY = "too_many"


class LimitedLoginForm(AuthenticationForm):
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        attempt = access.begin_login(self._origin())
        if attempt is None:
            raise ValidationError("Too many failed logins. Try again in a minute.", _TOO_MANY)
        cleaned = super().clean()
        if self.get_user():
            attempt.delete()
        return cleaned

    def _origin(self) -> str:
        """The owner's browser is counted apart, so others at its address cannot shut it out."""
        username = self.cleaned_data.get("username")
        if username and quote(username) == self.request.get_signed_cookie(_KNOWN_BROWSER, None):
            return f"browser of {username}"
        return f"address {self.request.META.get('REMOTE_ADDR')}"


class Login(LoginView):
    form_class = LimitedLoginForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        response.set_signed_cookie(
            _KNOWN_BROWSER,
            quote(form.cleaned_data["username"]),
            max_age=timedelta(days=365),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, _TOO_MANY):
            response.status_code = 429
            response["Retry-After"] = access.LOGIN_PERIOD.seconds
        return response


urlpatterns = [
    path("login/", Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
]
