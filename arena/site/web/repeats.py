"""Makes a form that is sent twice, as by a double click, act once."""

import hashlib
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from filelock import FileLock

from arena.site.limits import DAY
from arena.site.models import Receipt
from arena.site.web.access import View


def once(view: View) -> View:
    """A repeat is sent on to where the first went. Each load of a page masks its CSRF token anew."""

    @wraps(view)
    def guarded(request: HttpRequest, *given: Any, **parts: Any) -> HttpResponseBase:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *given, **parts)
        form = hashlib.sha256(repr((request.user.pk, request.path, sorted(request.POST.lists()))).encode())
        for name in request.FILES:
            for file in request.FILES.getlist(name):
                for chunk in file.chunks():
                    form.update(chunk)
                file.seek(0)
        with FileLock(settings.HOME.scratch / f"forms-of-{request.user.pk}.lock"):
            if earlier := Receipt.objects.filter(form=form.hexdigest()).first():
                return HttpResponseRedirect(earlier.location)
            response = view(request, *given, **parts)
            if isinstance(response, HttpResponseRedirect):
                Receipt.objects.create(form=form.hexdigest(), location=response.url)
                Receipt.objects.filter(made__lt=timezone.now() - DAY).delete()
            return response

    return guarded
