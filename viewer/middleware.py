"""Who may see the viewer, and what its pages may load."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from viewer.services import access

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    return add_policy


def known_hosts_only(get_response: Handler) -> Handler:
    """Django refuses other names too, but with a traceback and advice that users cannot follow."""

    def check(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            advice = "Keymark does not answer to this host name. Add it to KEYMARK_HOSTS."
            return HttpResponse(advice, status=400, content_type="text/plain")
        return get_response(request)

    return check


def require_login(get_response: Handler) -> Handler:
    """Guard every address but the login page, so that no view can forget to."""

    def guard(request: HttpRequest) -> HttpResponse:
        if _may_enter(request):
            return get_response(request)
        if request.path_info.startswith("/api/") or _token_of(request):
            return JsonResponse(
                {"error": "Send a valid API token, as “Authorization: Bearer TOKEN”."},
                status=401,
                headers={"WWW-Authenticate": "Bearer"},
            )
        if request.headers.get("HX-Request"):
            # The whole page must go to the login form, not just the part that was asked for.
            return HttpResponseClientRedirect(reverse(settings.LOGIN_URL), status=401)
        return redirect_to_login(request.get_full_path())

    return guard


def _may_enter(request: HttpRequest) -> bool:
    if request.user.is_authenticated or request.path == reverse(settings.LOGIN_URL):
        return True
    if (token := _token_of(request)) and (user := access.user_with_token(token)):
        request.user = user
        return True
    return not access.login_applies(request.META.get("REMOTE_ADDR", ""))


def _token_of(request: HttpRequest) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() in ("bearer", "token") else ""
