from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from arena.paths import DATABASE
from arena.site.models.contest import new_seed
from arena.site.names import username_of
from arena.store.reader import Results


def bring_up_to_date(apps: Any, editor: Any) -> None:
    if contest := apps.get_model("site", "Contest").objects.first():
        _accounts(apps.get_model("auth", "User"))
        for team in apps.get_model("site", "Team").objects.exclude(user=None):
            _team(team, contest)
        _final(contest)
        editor.connection.check_constraints()  # PostgreSQL alters no table while these are pending


def _accounts(users: Any) -> None:
    """The admin let an organiser have a name that sign-in could not match, or no rights there."""
    users.objects.filter(is_staff=True).update(is_superuser=True)
    for user in users.objects.all():
        if not users.objects.filter(username=username_of(user.username)).exists():
            users.objects.filter(pk=user.pk).update(username=username_of(user.username))


def _team(team: Any, contest: Any) -> None:
    team.invited_as = username_of(team.name)
    team.save()
    choices = [(version, version.arrived) for version in team.versions.all()]
    if team.active and team.chosen:
        choices.append((team.active, team.chosen))
    for version, made in choices:
        extended = bool(team.extension and contest.deadline and made > contest.deadline)
        version.choices.create(made=made, extended=extended)


def _final(contest: Any) -> None:
    home = settings.HOME
    if contest.final != "not begun":
        home.copy_roster(home.final_roster)
    elif (home.final / DATABASE).exists():
        with Results(home.final) as withdrawn:
            if str(withdrawn.plan.seed) == contest.final_seed:
                contest.final_seed = new_seed()
    if standings := contest.final_standings:
        _, then, second = standings["rule"].partition(", then by ")
        standings["rule"] = standings["headings"][0][0].lower() + then + second
    contest.save()


class Migration(migrations.Migration):
    dependencies = [
        ("site", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Course",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("course", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("form", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("location", models.TextField()),
                ("made", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.RemoveField(
            model_name="contest",
            name="final_seed_shown",
        ),
        migrations.AddField(
            model_name="contest",
            name="owner",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="team",
            name="real_name",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="team",
            name="invited_as",
            field=models.CharField(blank=True, max_length=150),
        ),
        migrations.AddField(
            model_name="version",
            name="discarded",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="version",
            name="final_problem",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="version",
            name="left_out",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Choice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made", models.DateTimeField()),
                ("extended", models.BooleanField(default=False)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="choices", to="site.version"
                    ),
                ),
            ],
        ),
        migrations.RunPython(bring_up_to_date),
        migrations.RemoveField(
            model_name="team",
            name="chosen",
        ),
    ]
