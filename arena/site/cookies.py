"""Browsers share cookies between the ports of a host, so each site names its own."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage


class MessageCookie(CookieStorage):
    cookie_name = f"messages-{settings.SITE_MARK}"
