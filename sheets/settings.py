"""Django's settings. What a host may change comes from the environment: see docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from sheets.hosting import environment, folder, intake, release

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
RELEASE = release.fingerprint(PACKAGE, PACKAGE.parent / "rules", ASSETS / "templates", ASSETS / "static")

DATA = environment.data_folder()
PORT = environment.port()
PUBLIC_URL = environment.public_url()
PROXIES = environment.proxies()
PASSPHRASE = environment.text("TABLEE_PASSPHRASE")
RATE_FACTOR = environment.rate_factor()
DISCORD = environment.discord()
DISCORD_URL = environment.discord_url()
DATABASES = {"default": environment.database(DATA)}
# Last, so that a malformed setting leaves no folder behind.
SECRET_KEY = folder.secret_key(DATA)

# `tablee serve` passes its options through these two.
SERVING_ON = environment.text("_TABLEE_HOST")
LAN = bool(environment.text("_TABLEE_LAN"))

DEBUG = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = ["sheets", "django.contrib.staticfiles", "django_htmx"]
MIDDLEWARE = [
    # First, since an error page reads `request.htmx` whichever middleware has failed.
    "django_htmx.middleware.HtmxMiddleware",
    "sheets.views.schemes.follow_scheme",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "sheets.views.navigation.visible_redirects",
    "sheets.views.guards.Guards",
    "sheets.views.devices.DeviceCsrf",
    "django.middleware.csrf.CsrfViewMiddleware",
    "sheets.views.devices.device_cookie",
]
ROOT_URLCONF = "sheets.urls"
CSRF_FAILURE_VIEW = "sheets.views.errors.csrf_failure"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "sheets.templating.environment"},
    }
]
FORM_RENDERER = "django.forms.renderers.Jinja2"

LANGUAGE_CODE = "fr"
LANGUAGES = [("fr", "Français"), ("en", "English")]
# The longest that browsers allow.
COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

# The release is in the path of every static file, so a module's relative imports stay within one release.
STATIC_URL = f"/static/{RELEASE}/"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STATIC_ROOT = DATA / "static" / RELEASE if SERVING_ON else None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not SERVING_ON
WHITENOISE_IMMUTABLE_FILE_TEST = "." if SERVING_ON else None
WHITENOISE_MAX_AGE = 0
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

HTTPS = PUBLIC_URL.startswith("https:")
_public_host = urlsplit(PUBLIC_URL).netloc
HOST_NAMES = ["localhost", "127.0.0.1", "[::1]", *filter(None, [split_domain_port(_public_host)[0]])]
ANY_ADDRESS = not HTTPS and SERVING_ON not in ("", "127.0.0.1", "localhost", "::1")
# A running server gains and loses addresses, so `hosting.addresses.host_allowed` decides.
ALLOWED_HOSTS = ["*"] if SERVING_ON else HOST_NAMES
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# What holds on the public address. `views.schemes` applies it to each request by its own scheme,
# and makes the redirect, since Django's would also send away the host's browser on 127.0.0.1.
CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_REDIRECT_EXEMPT = [".*"]
# Short of the year that browsers' preload lists ask for, so the domain is never bound for good.
HSTS_SECONDS = 30 * 24 * 3600
SECURE_HSTS_SECONDS = HSTS_SECONDS if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
# A path may hold a token. "no-referrer" would also blank the Origin header that the CSRF check reads.
SECURE_REFERRER_POLICY = "strict-origin"
# Over plain HTTP a browser ignores this header, with an error in its console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# 500 kB of pasted text, at three bytes a byte once it is percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = intake.FORM
# The editor's form for the largest Move allowed.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "sheets.hosting.logs.WithoutTokens", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "filters": {"no_outages": {"()": "sheets.hosting.logs.WithoutOutages"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["no_outages"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # A refused request is the visitor's business, not the host's.
        "django": {"handlers": [], "level": "ERROR"},
        "django.server": {"handlers": [], "level": "INFO", "propagate": True},
        # Below this level it logs each URL, and a webhook's is a secret.
        "httpx": {"level": "WARNING"},
    },
}
