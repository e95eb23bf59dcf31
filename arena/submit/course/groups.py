"""Makes one hand-in of a group's several, and names all its people as far as a class list tells."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from arena.model.class_sheet import Student, directory_of
from arena.model.people import Person, name_keys
from arena.submit.course.download import HandIn


def with_groups(hand_ins: Sequence[HandIn], students: Sequence[Student]) -> list[HandIn]:
    listed = directory_of(list(students))
    numbered = {number: student for student in students for number in student.person.moodle}
    groups: dict[str, list[Student]] = defaultdict(list)
    for member in students:
        groups[_letters(member.group)].append(member)
    groups.pop("", None)
    prefixes = _moodle_prefixes(hand_ins)

    teams: dict[Hashable, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        label, letters = hand_in.label, _letters(hand_in.label.name)
        student = numbered.get(label.number) if label.system == "Moodle" else None
        if label.system != "Gradescope" and letters in groups:
            hand_in.group = groups[letters][0].group
            _name_people(hand_in, groups[letters])
        elif student and letters.endswith(_letters(student.person.name)):
            hand_in.group = student.group if letters != _letters(student.person.name) else ""
            _name_people(hand_in, [student])
        else:
            if group := prefixes.get(label.owner):
                hand_in.group, hand_in.has_everyone = group, True
                hand_in.people = [replace(label.person, name=label.name[len(group) + 1 :].strip())]
            for place, person in enumerate(hand_in.people):
                if len(found := listed.find(person)) == 1:
                    known, student = found[0]
                    hand_in.people[place] = person.seen_as(known)
                    # Another assignment's worksheet says nothing of this one.
                    hand_in.late = student.late if label.system == "Gradescope" else hand_in.late
        # Canvas gives every member of a group the same uploads.
        shared = hand_in.uploads or (hand_in.group and (hand_in.group, hand_in.digest))
        teams[shared or label.owner].append(hand_in)
    return [_joined(team) for team in teams.values()]


def _name_people(hand_in: HandIn, students: Sequence[Student]) -> None:
    hand_in.people, hand_in.has_everyone = [student.person for student in students], True
    if hand_in.late is None and students[0].late is not None:
        hand_in.late = all(student.late for student in students)


def _joined(team: Sequence[HandIn]) -> HandIn:
    if len(team) == 1:
        return team[0]
    people: list[Person] = list(dict.fromkeys(person for each in team for person in each.people))
    late = None if team[0].late is None else all(each.late for each in team)
    return replace(team[0], people=people, has_everyone=True, late=late)


def _moodle_prefixes(hand_ins: Sequence[HandIn]) -> dict[str, str]:
    """Each folder's group, where Moodle has written a copy for each member, as `GROUP-NAME`.

    Both names may hold hyphens, so a group is a start that only folders with the same files have.
    """
    moodle = [each for each in hand_ins if each.label.system == "Moodle"]
    sharing: dict[str, list[str]] = defaultdict(list)
    for hand_in in moodle:
        for start in _starts(hand_in.label.name):
            sharing[start].append(hand_in.digest)
    found = {}
    for hand_in in moodle:
        for start in _starts(hand_in.label.name):
            if len(sharing[start]) > 1 and len(set(sharing[start])) == 1:
                found[hand_in.label.owner] = start
    if found and all(_starts(each.label.name) for each in moodle):
        hyphens = Counter(group.count("-") for group in found.values()).most_common(1)[0][0]
        alone = {each.label.owner: _starts(each.label.name)[: hyphens + 1][-1] for each in moodle}
        return alone | found
    return found


def _starts(name: str) -> list[str]:
    return [name[:place] for place, character in enumerate(name) if character == "-" and place]


def _letters(name: str) -> str:
    return "".join(name_keys("".join(name.replace(",", "").split())))
