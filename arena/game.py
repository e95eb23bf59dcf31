"""A game as the arena knows it. Its author gives the fields, and `arena.plain` has the rest."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from arena.errors import ArenaError
from arena.model.bots import Builtin, Starters
from arena.model.chair import Chair
from arena.model.commentary import Commentary
from arena.model.equipment import Equipment
from arena.model.figures import Scoring
from arena.model.luck import Deal
from arena.model.mistakes import Mistake
from arena.model.opening import opening_moves
from arena.model.play_style import PlayStyle
from arena.model.record import Moment, Record
from arena.model.referee import Listeners, Referee, Request
from arena.model.scenarios import Checks
from arena.model.settings import OPENING, Setting, Settings, Variant
from arena.model.state import State
from arena.plain import defaults
from arena.plain.declaration import check_declaration
from arena.plain.guard import Guarded
from arena.plain.record import PlainRecord
from arena.plain.referee import PlainReferee

if TYPE_CHECKING:
    from arena.model.report import ReportPart
    from arena.reading.section import Section


@dataclass(frozen=True)
class Game:
    """It holds no position, and is light to import: `arena --help` loads the shipped games."""

    name: str  # in a bot.yml, the handshake and the results
    state: type[State] | None = field(compare=False)  # None in stored results, which hold no rules
    players: range = field(compare=False)
    settings: Sequence[Setting] = field(default=(), compare=False)  # at most one is a Variant
    title: str = field(default="", compare=False)
    description: str = field(default="", compare=False)  # the rules, in Markdown: by default its docstring
    digest: str = field(default="", kw_only=True)  # of its file, if it does not ship with the arena

    # The shipped games have more to say, and override what follows.
    referee: ClassVar[type[Referee[Any]]] = PlainReferee
    record_type: ClassVar[type[Record]] = PlainRecord
    requests: ClassVar[tuple[Request, ...]] = (defaults.MOVE,)
    scoring: ClassVar[Scoring] = defaults.SCORING
    builtins: ClassVar[Mapping[str, Builtin]] = defaults.BUILTINS
    starters: ClassVar[Starters] = defaults.STARTERS
    commands: ClassVar[Mapping[str, str]] = MappingProxyType({})  # each with the module that has `command`
    equipment_type: ClassVar[type[Equipment]] = Equipment
    # For each roster key that chooses equipment: what its flag takes, and the flag's help.
    equipment_flags: ClassVar[Mapping[str, tuple[str, str]]] = MappingProxyType({})
    # For `arena replay`: the moment by which it can show one part, and what writes each further format.
    chapter: ClassVar[str] = "turn"
    replay_formats: ClassVar[Mapping[str, Callable[[Any, Any], str]]] = MappingProxyType({})

    def __post_init__(self) -> None:
        check_declaration(self.name, self.state, self.players, self.settings)
        object.__setattr__(self, "title", self.title or self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets the very source that the run began with, whatever has become of the file."""
        from arena.games import recipe_for

        return recipe_for(self)

    def new_state(self, settings: Settings, equipment: Any, deal: Deal) -> State:
        if self.state is None:
            raise ArenaError(
                f"stored results do not hold the rules of {self.name}. Give them with --game FILE."
            )
        own = {setting.name: settings[setting.name] for setting in self.settings}
        return Guarded(self.state, settings["players"], own, deal.dice("dice"))

    def new_record(
        self, tournament: str, settings: Settings, number: int, deal: int, names: list[str]
    ) -> Record:
        record = self.record_type(tournament, settings, number, deal, names)
        if isinstance(record, PlainRecord):
            record.rules = self.name
        return record

    def state_to_repeat(self, record: Record, equipment: Any, deal: Deal) -> State:
        """For telling a stored game again. It runs no code that a user wrote."""
        if isinstance(record, PlainRecord):
            return record.retold()
        return self.new_state(record.settings, equipment, deal)

    def begin(self, state: State, record: Record, deal: Deal, listeners: Listeners) -> Referee[Any]:
        """Its referee, with the seats told of the game, and the random opening made."""
        referee = self.referee(state, record, listeners)
        for moves in opening_moves(state, record.settings, deal):
            record.opened.append(referee.moment())
            referee.make([referee.judge(seat, move.encode().split())[0] for seat, move in moves.items()])
        return referee

    def equipment_keys(self) -> "type[Section] | None":
        """The top-level roster keys that choose its equipment."""
        return None

    def load_equipment(self, keys: Any, base: Path) -> tuple[Equipment, list[str]]:
        """With notes for the user. No `keys` mean the defaults, and paths are from `base`. Raises BadKey."""
        return Equipment(), []

    def equipment_from_flags(self, given: Mapping[str, str]) -> Equipment:
        """Those of `equipment_flags` that the user gave."""
        return Equipment()

    def scoring_with(self, label: Mapping[str, Any]) -> Scoring:
        """In place of `scoring`, where equipment with this label moves a `zero` or the `largest_swing`."""
        return self.scoring

    def check_table(self, equipment: Any, players: int) -> None:
        """Raises BadKey if the equipment is too little for so many players."""

    def restore_equipment(self, label: Mapping[str, Any], text: bytes) -> Equipment:
        return Equipment()

    def copy_equipment(self, equipment: Any, save: Callable[[str, bytes], str]) -> dict[str, Any]:
        """The roster keys that choose a copy of it. `save` keeps a named file, and gives its path."""
        return {}

    def handshake(self, equipment: Any, path: str) -> str:
        """The lines before the first `ready`. A bot can read the equipment's text at this path."""
        return f"hello 1 {self.name}\n"

    def checks(self, equipment: Any) -> Checks:
        return defaults.checks(self.players)

    def commentary(self, record: Any, equipment: Any, viewer: int | None = None) -> Commentary:
        """For a spectator, who sees everything, or for the `viewer` in one seat, who does not."""
        from arena.plain.views import PlainCommentary

        return PlainCommentary(record, viewer)

    def replay(self, record: Any, equipment: Any, title: str, chapter: int | None = None) -> Iterator[str]:
        from arena.plain.views import replay

        return replay(record, title, chapter)

    def chair(self, state: Any, seat: int) -> Chair:
        return Chair(state, seat)

    def request_at(self, moment: Moment) -> Request:
        return self.requests[0]

    def mistakes(self, record: Any, seat: int, equipment: Any) -> Iterable[Mistake] | None:
        """By its engine, if it has one."""
        return None

    def play_style(self) -> PlayStyle | None:
        """Without it, `arena audit` compares only the bots' source."""
        return None

    def report(self) -> "ReportPart[Any]":
        from arena.plain.report import PlainReport

        return PlainReport(self.description)

    @property
    def variant(self) -> Variant | None:
        return next((setting for setting in self.settings if isinstance(setting, Variant)), None)

    @property
    def choices(self) -> list[Setting]:
        """All that a tournament may set."""
        return [*self.settings, OPENING]

    @property
    def table_sizes(self) -> str:
        return " to ".join(map(str, sorted({self.players[0], self.players[-1]})))

    @property
    def clocks(self) -> list[str]:
        """The roster keys of its requests' time limits."""
        return list(dict.fromkeys(["move_time", *(request.clock for request in self.requests)]))

    def table_settings(self, players: int, chosen: Settings = MappingProxyType({})) -> dict[str, Any]:
        """With defaults for the rest, in the order in which they are shown."""
        values = {setting.name: chosen.get(setting.name, setting.default) for setting in self.choices}
        if not values[OPENING.name]:
            del values[OPENING.name]
        first = {self.variant.name: values[self.variant.name]} if self.variant else {}
        return first | {"players": players} | values

    def read_settings(self, players: int, typed: Mapping[str, object]) -> dict[str, Any]:
        """As `table_settings`, from what a user gave."""
        if players not in self.players:
            raise ArenaError(f"a game has {self.table_sizes} players, not {players}")
        known, chosen = {setting.name: setting for setting in self.choices}, {}
        for name, value in typed.items():
            if name not in known:
                raise ArenaError(f"the {self.name} game has no setting `{name}`. It has: {', '.join(known)}.")
            try:
                chosen[name] = known[name].read(str(value))
            except ValueError as error:
                raise ArenaError(f"`{name}` {error}") from None
        return self.table_settings(players, chosen)

    def variant_of(self, settings: Settings) -> int | None:
        return settings[self.variant.name] if self.variant else None

    def describe(self, settings: Settings) -> list[str]:
        return [each.describe(settings[each.name]) for each in self.choices if each.name in settings]
