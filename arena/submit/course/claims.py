"""Decides which bot of the roster each hand-in is a new version of. Where that is unsure, it says why."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from arena.model.class_sheet import Student, directory_of
from arena.model.people import Directory, Person, name_keys
from arena.reading.suggest import quoted
from arena.submit.course.download import HandIn
from arena.submit.origins import Origin

Member = tuple[Person, str]  # with the name of their bot
_NAME_IT = "submit it alone, with --replace --name BOT"


@dataclass(slots=True)
class Claim:
    hand_in: HandIn
    bot: str | None = None  # None for a new one
    known: dict[Person, Member] = field(default_factory=dict)  # those of its people who are in the roster
    people: list[Person] = field(default_factory=list)  # as the bot is to have them
    group: str = ""  # if a course system has listed those people
    refusal: str = ""

    @property
    def shares(self) -> Counter[str]:
        """How many of its people each bot has."""
        return Counter(bot for _, bot in self.known.values())


@dataclass(frozen=True, slots=True)
class Register:
    """The roster's bots that have people."""

    teams: Mapping[str, Sequence[Person]]
    origins: Mapping[str, Origin]
    students: Sequence[Student]

    def claims(self, hand_ins: Sequence[HandIn], *, regroup: bool, name: str | None) -> list[Claim]:
        """`name` is the organiser's word on the only hand-in."""
        claims = [Claim(hand_in, people=hand_in.people) for hand_in in hand_ins]
        members = Directory((person, bot) for bot, people in self.teams.items() for person in people)
        self._recognise(claims, members, name)
        _refuse_doubles(claims)
        for claim in claims:
            if not claim.refusal and not name:
                self._recognise_group(claim, claims, members)
        claimants: dict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            for bot in claim.shares:
                claimants[bot].append(claim)
        for claim in claims:
            if not claim.refusal:
                self._choose(claim, claimants, regroup, name)
            if not claim.refusal:
                self._settle_people(claim)
        return claims

    def _recognise(self, claims: Sequence[Claim], members: Directory[str], name: str | None) -> None:
        """First by id, then by a name together with a teammate or the same files, and last by name alone."""
        for claim in claims:
            for person in claim.people:
                if len(found := members.certain(person)) == 1:
                    claim.known[person] = found[0]
        listed = directory_of(list(self.students))
        for last in (False,) if name else (False, True):
            taken = {member for claim in claims for member in claim.known.values()}
            open_cases = [
                (claim, person, found)
                for claim in claims
                for person in claim.people
                if person not in claim.known and (found := _still_open(person, members, taken))
            ]
            if not last:
                open_cases = [
                    (claim, person, [m for m in found if self._fits(m[1], claim, person, members, name)])
                    for claim, person, found in open_cases
                ]
            wanted = Counter(member for _, _, found in open_cases for member in found)
            for claim, person, found in open_cases:
                one_of_a_kind = not last or len(listed.namesakes(person)) < 2
                if len(found) == 1 and found[0] not in taken and wanted[found[0]] == 1 and one_of_a_kind:
                    claim.known[person] = found[0]
                elif last:
                    claim.refusal = (
                        f"several students are called {person.name}, and nothing says whether this is the one"
                        f" of {_listed((bot for _, bot in found), 'or')}. Give each their email address as"
                        f" `id` in the roster and add --people WORKSHEET, or {_NAME_IT}."
                    )

    def _fits(
        self, bot: str, claim: Claim, person: Person, members: Directory[str], name: str | None
    ) -> bool:
        mates = (members.find(other) for other in claim.people if other != person)
        origin = self.origins.get(bot)
        if name:
            return bot == name
        return any([its for _, its in found] == [bot] for found in mates) or bool(
            origin and origin.digest and origin.digest == claim.hand_in.digest
        )

    def _recognise_group(self, claim: Claim, claims: Sequence[Claim], members: Directory[str]) -> None:
        """A download may name a group, but not who is in it."""
        hand_in, label = claim.hand_in, claim.hand_in.label
        if claim.known or label.system == "Gradescope":
            return
        if hand_in.has_everyone:
            if hand_in.group and len(found := members.find(label.person)) == 1:
                claim.known[label.person] = found[0]  # it was entered without a list of its people
            return
        keys = name_keys(label.name)
        alike = [bot for _, bot in members.namesakes(label.person)]
        alike += [bot for bot, old in self.origins.items() if old.group and keys & name_keys(old.group)]
        for bot in filter(self.teams.__contains__, alike):
            if label.system == "Moodle" and bot in self.origins and self.origins[bot].name == label.owner:
                claim.known[claim.people[0]] = self.teams[bot][0], bot
                return
            is_a_student = (
                self.students and keys & name_keys(claim.people[0].name) and claim.people != [label.person]
            )
            if not is_a_student and not any(bot in other.shares for other in claims):
                claim.refusal = (
                    f"{quoted(bot)} came under the same name but another number, so this may be its group or"
                    f" a namesake. Add --people with the list of groups or the gradebook, or {_NAME_IT}."
                )

    def _choose(
        self, claim: Claim, claimants: Mapping[str, Sequence[Claim]], regroup: bool, name: str | None
    ) -> None:
        shares = claim.shares
        if name:
            claim.bot = name
            team = Directory((person, name) for person in self.teams.get(name, ()))
            if self.teams.get(name) and name not in shares and not any(map(team.namesakes, claim.people)):
                claim.refusal = f"{quoted(name)} belongs to {_everyone(self.teams[name])}."
            return
        if not shares:
            return
        (bot, share), *others = shares.most_common()
        rivals = [other.shares[bot] for other in claimants[bot] if other is not claim]
        size = len(self.teams[bot])
        if not (others or rivals) and (2 * share > size or self._stands_for_all(claim, bot)):
            claim.bot = bot
        elif not regroup:
            teams = "; ".join(f"{quoted(bot)} belongs to {_everyone(self.teams[bot])}" for bot in shares)
            claim.refusal = (
                f"the groups differ from the roster's: {teams}. If they have changed, add --regroup."
            )
        elif 2 * share >= size and share > max([0, *rivals, *(count for _, count in others)]):
            claim.bot = bot

    def _stands_for_all(self, claim: Claim, bot: str) -> bool:
        """One name does so for its group, and for a team that the organiser has written down."""
        label, origin = claim.hand_in.label, self.origins.get(bot)
        same_group = not (origin and origin.group) or name_keys(label.name) & name_keys(origin.group)
        return not claim.hand_in.has_everyone and bool(same_group)

    def _settle_people(self, claim: Claim) -> None:
        hand_in, team = claim.hand_in, self.teams.get(claim.bot or "", ())
        claim.people = [claim.known[p][0].seen_as(p) if p in claim.known else p for p in hand_in.people]
        if hand_in.has_everyone and (hand_in.group or hand_in.people[1:]):
            claim.group = hand_in.group or _everyone(hand_in.people)
        if claim.bot and self._stands_for_all(claim, claim.bot) and (len(team) > 1 or not claim.known):
            newcomers = [] if claim.bot in claim.shares else claim.people
            claim.people = [*team, *newcomers]
            claim.group = self.origins[claim.bot].group if claim.bot in self.origins else ""


def _still_open(person: Person, members: Directory[str], taken: Container[Member]) -> list[Member]:
    """Without an id, a second hand-in under a taken name may also be the same student's of another week."""
    found = members.find(person)
    return [member for member in found if member not in taken] or ([] if person.lasting_ids else found)


def _refuse_doubles(claims: Sequence[Claim]) -> None:
    everyone = Directory((person, place) for place, claim in enumerate(claims) for person in claim.people)
    for place, claim in enumerate(claims):
        if not claim.people:
            claim.refusal = (
                "Gradescope's submission_metadata.yml, which says whose it is, must lie beside it."
            )
        elif claim.hand_in.label.name.startswith("anon_") and not claim.hand_in.label.number:
            claim.refusal = "it is anonymous. Turn off anonymous grading in Canvas, and download it again."
        for person in claim.people:
            if others := [other for _, other in everyone.certain(person) if other != place]:
                owner = claims[others[0]].hand_in.label.owner
                claim.refusal = f"{person.shown} is also in {owner}. Leave one of the two out."


def _listed(bots: Iterable[str], joining: str) -> str:
    return f" {joining} ".join(map(quoted, bots))


def _everyone(people: Sequence[Person]) -> str:
    return " & ".join(person.name or person.id for person in people)
