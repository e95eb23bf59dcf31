"""Django's admin, to look things up, rename a team or mend an announcement."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from arena.site.accounts import taken_names
from arena.site.models import Announcement, Contest, Match, Team, Version, exclusive
from arena.site.names import clean_name, username_of
from arena.site.refusals import Refusal

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    ModelForm = forms.ModelForm[Any]
else:
    ModelAdmin, ModelForm = admin.ModelAdmin, forms.ModelForm

admin.site.site_header = admin.site.site_title = "Contest database"
admin.site.unregister([Group, User])
admin.site.register(Announcement)


class ReadOnly(ModelAdmin):
    """Ratings and counts follow from these rows, so they change only through the site's own pages."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Version)
class VersionAdmin(ReadOnly):
    list_display = ("__str__", "arrived", "state", "games", "rating")
    list_filter = ("state",)
    list_select_related = ("team",)
    search_fields = ("team__name",)


@admin.register(Match)
class MatchAdmin(ReadOnly):
    list_display = ("__str__", "title", "state", "games", "finished")
    list_filter = ("state",)
    exclude = ("seed",)


class TeamForm(ModelForm):
    def clean_name(self) -> str:
        try:
            name = clean_name(self.cleaned_data["name"])
        except Refusal as error:
            raise forms.ValidationError(str(error)) from None
        if username_of(name) in taken_names() - {username_of(self.instance.name)}:
            raise forms.ValidationError("That name is taken.")
        return name


@admin.register(Team)
class TeamAdmin(ReadOnly):
    form = TeamForm
    fields = ("name", "contact")
    list_display = ("name", "real_name", "contact", "disqualified")
    search_fields = ("name", "real_name", "contact")

    def has_change_permission(self, request: HttpRequest, obj: Team | None = None) -> bool:
        # A final knows its bots by their names.
        return not (obj and obj.house) and not Contest.objects.get().final_begun

    def save_model(self, request: HttpRequest, obj: Team, form: Any, change: bool) -> None:
        with exclusive():
            obj.save(update_fields=self.fields)
            User.objects.filter(team=obj).update(username=username_of(obj.own_name))
