"""The people behind a bot, and how one of them is recognised in another week or another file."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    id: str = ""
    email: str = ""
    # Moodle numbers a student anew for each assignment. Until a better id is known, the first is the `id`.
    moodle: tuple[str, ...] = ()

    @property
    def lasting_ids(self) -> set[str]:
        return {key.casefold() for key in (self.id, self.email) if key and key not in self.moodle}

    @property
    def shown(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id

    def seen_as(self, newer: "Person") -> "Person":
        """With all that is known of both."""
        numbers = tuple(dict.fromkeys((*self.moodle, *newer.moodle)))
        known_as = newer.id if newer.lasting_ids or not self.id else self.id
        # Canvas's files run a name together, and a class list spells it out.
        name = self.name if name_keys(self.name) & name_keys(newer.name) and " " in self.name else newer.name
        return Person(name or self.name, known_as, newer.email or self.email, numbers)

    def as_keys(self) -> dict[str, str]:
        """As a roster has it."""
        keys = {"name": self.name, "id": self.id, "email": self.email, "moodle": " ".join(self.moodle)}
        return {key: value for key, value in keys.items() if value}


@dataclass(frozen=True, slots=True)
class Team:
    people: tuple[Person, ...] = ()
    late: bool = False  # with the version that plays


def name_keys(name: str) -> set[str]:
    """Its letters and digits alone, beginning at each word, so that `Lee, Sam` meets `Sam Lee`."""
    words = unicodedata.normalize("NFKC", name).casefold().replace(",", " ").split()
    words = ["".join(c for c in word if unicodedata.category(c)[0] in "LMN") for word in words]
    return {"".join(words[first:] + words[:first]) for first in range(len(words))} - {""}


class Directory(Generic[T]):
    """Finds what goes with a person, such as a bot or a row of a gradebook."""

    def __init__(self, known: Iterable[tuple[Person, T]] = ()) -> None:
        self._by_id: dict[str, list[tuple[Person, T]]] = defaultdict(list)
        self._by_name: dict[str, list[tuple[Person, T]]] = defaultdict(list)
        for person, value in known:
            self.add(person, value)

    def add(self, person: Person, value: T) -> None:
        for key in person.lasting_ids:
            self._by_id[key].append((person, value))
        for key in name_keys(person.name):
            self._by_name[key].append((person, value))

    def namesakes(self, person: Person) -> list[tuple[Person, T]]:
        return _distinct(each for key in sorted(name_keys(person.name)) for each in self._by_name[key])

    def certain(self, person: Person) -> list[tuple[Person, T]]:
        by_id = (each for key in sorted(person.lasting_ids) for each in self._by_id[key])
        by_number = (each for each in self.namesakes(person) if set(each[0].moodle) & set(person.moodle))
        return _distinct(by_id) or _distinct(by_number)

    def find(self, person: Person) -> list[tuple[Person, T]]:
        """A name counts only where no ids tell the two apart. Several finds leave it open who is meant."""
        return self.certain(person) or [
            each for each in self.namesakes(person) if not (each[0].lasting_ids and person.lasting_ids)
        ]


def _distinct(found: Iterable[tuple[Person, T]]) -> list[tuple[Person, T]]:
    return list(dict.fromkeys(found))
