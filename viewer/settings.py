"""Django's settings. Users set environment variables instead: see docs/deployment.md."""

import os
from pathlib import Path

from extraction.paths import data_folder
from extraction.readers.limits import UPLOAD_FILES
from viewer.environment import database, secret_key

DATA_FOLDER = data_folder()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
SECRET_KEY = secret_key(DATA_FOLDER)

OTHER_HOSTS = os.environ.get("KEYMARK_HOSTS", "").replace(",", " ").split()
"""Names by which other machines reach the viewer. With any, it always asks for a login."""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *OTHER_HOSTS]
# Behind a proxy that speaks HTTPS, forms come from another scheme than the one that we see.
CSRF_TRUSTED_ORIGINS = [f"https://{host}" for host in OTHER_HOSTS]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = os.environ.get("KEYMARK_HTTPS") == "1"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]

INSTALLED_APPS = [
    "viewer",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_q",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "viewer.middleware.content_security_policy",
    "viewer.middleware.known_hosts_only",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "viewer.middleware.require_login",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

# The upload page refuses first, and names its limit.
DATA_UPLOAD_MAX_NUMBER_FILES = UPLOAD_FILES.most + 10

ROOT_URLCONF = "viewer.urls"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

DATABASES = {"default": database(DATA_FOLDER) | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_LONGEST_TASK_SECONDS = 3600
Q_CLUSTER = {
    "name": "keymark",
    "orm": "default",
    "timeout": _LONGEST_TASK_SECONDS,
    "retry": 4 * _LONGEST_TASK_SECONDS,  # a task's lease starts when it is prefetched
    "ack_failures": True,
    "save_limit": -1,
    "poll": 0.2,
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
