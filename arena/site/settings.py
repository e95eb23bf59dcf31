"""Django's settings, for the site whose folder the environment names."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from arena.site.home import VARIABLE, Home

HOME = Home(Path(os.environ.get(VARIABLE, ".")).resolve())
SITE = HOME.options()


def _database() -> dict[str, Any]:
    if SITE.database is None:
        # Readers never wait for a writer, and a writer takes its turn before it reads.
        pragmas = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8000000"
        options = {"init_command": pragmas, "transaction_mode": "IMMEDIATE", "timeout": 30}
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME.database, "OPTIONS": options}
    from psycopg.conninfo import conninfo_to_dict

    given = conninfo_to_dict(SITE.database)
    name = given.pop("dbname", "")
    return {"ENGINE": "django.db.backends.postgresql", "NAME": name, "OPTIONS": given}


SECRET_KEY = HOME.key()
SITE_MARK = HOME.mark()
DATABASES = {"default": _database() | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "arena.site",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "arena.site.web.guard.Guard",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "arena.site.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "arena.site.web.frame.context",
            ],
            "builtins": ["django.contrib.humanize.templatetags.humanize", "arena.site.web.tags"],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so there is nothing to collect

USE_I18N = False
TIME_ZONE = "UTC"

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "ladder"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600  # how long a link lasts
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = f"session-{SITE_MARK}", f"csrf-{SITE_MARK}"
MESSAGE_STORAGE = "arena.site.cookies.MessageCookie"
CSRF_FAILURE_VIEW = "arena.site.web.guard.stale_form"

FILE_UPLOAD_TEMP_DIR = HOME.scratch
DATA_UPLOAD_MAX_NUMBER_FILES = 1

# With no `url`, `arena serve` adds the address that it is bound to.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE.url:
    _host = urlsplit(SITE.url).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [SITE.url]
if SITE.url and SITE.url.startswith("https:"):
    SECURE_SSL_HOST = urlsplit(SITE.url).netloc
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
# These ask for HSTS on subdomains and in browsers' lists, but the domain may be a whole university's.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "{asctime} {message}", "datefmt": "%Y-%m-%d %H:%M:%SZ", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "loggers": {
        "arena": {"handlers": ["stderr"], "level": "INFO"},
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "waitress": {"handlers": ["stderr"], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},  # any visitor could fill the log with these
    },
}
