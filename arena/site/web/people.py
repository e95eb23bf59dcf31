"""The page on which organisers add and remove each other."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena.site.accounts import ORGANISER, add_organiser, link_for, reset_access
from arena.site.web.frame import origin


def page(request: HttpRequest) -> HttpResponse:
    others = _others(request)
    listed = [
        (user, None if user.has_usable_password() else origin(request) + link_for(user), user in others)
        for user in User.objects.filter(is_staff=True).order_by("pk")
    ]
    return render(request, "site/organisers.html", {"organisers": listed})


def add(request: HttpRequest) -> HttpResponse:
    add_organiser(request.POST.get("name", ""))
    messages.success(request, "Send the new organiser their link.")
    return redirect("organisers")


def reset(request: HttpRequest, number: int) -> HttpResponse:
    reset_access(get_object_or_404(_others(request), pk=number))
    return redirect("organisers")


def remove(request: HttpRequest, number: int) -> HttpResponse:
    found = get_object_or_404(_others(request), pk=number)
    found.is_staff = found.is_superuser = False
    found.save() if hasattr(found, "team") else found.delete()
    return redirect("organisers")


def _others(request: HttpRequest) -> QuerySet[User]:
    """The first organiser stays, and gets a new link from `arena site link`."""
    return User.objects.filter(is_staff=True).exclude(username__in=(ORGANISER, request.user.get_username()))
