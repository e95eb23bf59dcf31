"""Signing in, joining by a link, and registering."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import login, password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView, PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.text import capfirst
from django.views.generic import RedirectView

from arena.packaging.fields import MAX_NAME
from arena.site.accounts import add_teams, username_for
from arena.site.limits import HOUR, Limit, attempt
from arena.site.models import Contest
from arena.site.names import username_of
from arena.site.refusals import Forbidden, Refusal
from arena.site.web.access import team_of

_QUARTER = timedelta(minutes=15)
_FAILED = "too many sign-ins have failed"
# A class may share an address, and a rival elsewhere must not lock a team out with a few guesses.
BY_BOTH, BY_ADDRESS, BY_NAME = (Limit(count, _QUARTER, _FAILED) for count in (8, 100, 200))
REGISTRATIONS = Limit(60, HOUR, "too many teams have registered from your address")


class SignInForm(AuthenticationForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, label_suffix="", **options)
        self.fields["username"].label = "Team name"

    def clean_username(self) -> str:
        return username_for(self.cleaned_data["username"])

    def get_invalid_login_error(self) -> forms.ValidationError:
        return forms.ValidationError(
            "That name or password is wrong. The organiser can reset a team's access."
        )


class SignIn(LoginView):
    template_name = "site/sign_in.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *arguments: Any, **parts: Any) -> HttpResponse:
        name, address = username_of(request.POST.get("username", "")), request.META["REMOTE_ADDR"]
        limits = {
            f"both {address} {name}": BY_BOTH,
            f"address {address}": BY_ADDRESS,
            f"name {name}": BY_NAME,
        }
        self._attempts = attempt(limits)
        return super().post(request, *arguments, **parts)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        self._attempts.delete()
        return super().form_valid(form)


to_sign_in = RedirectView.as_view(pattern_name="sign-in", query_string=True)


class Join(PasswordResetConfirmView):
    template_name = "site/join.html"
    post_reset_login = True
    success_url = reverse_lazy("home")

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        team = getattr(self.user, "team", None)
        name = (team.own_name if team else self.user) if self.validlink else None
        return super().get_context_data(**given, name=name)

    def get_form(self, form_class: Any = None) -> Any:
        return _labelled(super().get_form(form_class), "Password", "Password, again")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "site/password.html"
    success_url = reverse_lazy("home")
    success_message = "The password has been changed."

    def get_form(self, form_class: Any = None) -> Any:
        return _labelled(
            super().get_form(form_class), "Present password", "New password", "New password, again"
        )


def _labelled(form: forms.Form, *labels: str) -> forms.Form:
    form.label_suffix = ""
    for field, label in zip(form.fields.values(), labels, strict=True):
        field.label, field.help_text = label, ""
    return form


class RegisterForm(forms.Form):
    name = forms.CharField(
        label="Team name",
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "username"}),
        help_text="Everyone sees it on the ladder.",
    )
    password = forms.CharField(
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        user = User(username=username_of(self.cleaned_data.get("name", "")))
        password_validation.validate_password(password, user)
        return password


def register(request: HttpRequest) -> HttpResponse:
    if settings.SITE.registration != "open":
        raise Http404
    form = RegisterForm(request.POST if request.method == "POST" else None, label_suffix="")
    if settings.SITE.pseudonyms:
        form.fields["name"].help_text = "Others see only a pseudonym."
    if form.is_valid():
        if Contest.objects.get().past_deadline:
            raise Forbidden("registration closed at the deadline.")
        attempt({f"register {request.META['REMOTE_ADDR']}": REGISTRATIONS})
        try:
            (team,) = add_teams(
                [(form.cleaned_data["name"], "")], make_password(form.cleaned_data["password"])
            )
        except Refusal as error:
            form.add_error("name", capfirst(str(error)))
        else:
            login(request, team.account)
            return redirect("home")
    return render(request, "site/register.html", {"form": form})


def home(request: HttpRequest) -> HttpResponse:
    return redirect("my-team" if team_of(request) else "organiser")
