"""The templates' own filters."""

import re
from datetime import datetime
from functools import cache

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from arena.reading.files import size_text
from arena.site.moments import moment_as_typed, moment_text
from arena.text import plural

_TABS = ("/matches", "/rules", "/final", "/team", "/organiser/teams", "/organiser")  # the first that fits

register = template.Library()
register.filter("typed", moment_as_typed)
register.filter("plural", plural)
register.filter("size", size_text)


@register.filter
def moment(value: datetime) -> SafeString:
    return format_html(
        '<time datetime="{}">{}</time>', value.isoformat(timespec="seconds"), moment_text(value)
    )


@register.filter
def with_code(message: object) -> SafeString:
    """The arena's messages quote `like this`."""
    return mark_safe(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(message)))


@register.filter
@cache
def logo(title: str) -> SafeString:
    words = (
        format_html_join("", '<span class="logo-letter">{}</span>', word.upper()) for word in title.split()
    )
    spelled = format_html_join("", '<span class="logo">{}</span>', zip(words))
    return format_html('<div class="brand" role="img" aria-label="{}">{}</div>', title, spelled)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, path: str, label: str) -> SafeString:
    here = context["request"].path if "request" in context else ""
    current = next(
        (each for each in _TABS if f"{here}/".startswith(f"{each}/")), "/" if here == "/" else None
    )
    return format_html(
        '<a href="{}"{}>{}</a>', path, mark_safe(' aria-current="page"' * (path == current)), label
    )
