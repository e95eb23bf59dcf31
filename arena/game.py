"""What the arena needs of a game. docs/architecture.md says how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from arena.games.words.lexicon import Lexicon
from arena.games.words.rules import WordRules
from arena.model.bots import Builtin, Starters
from arena.model.commentary import Commentary
from arena.model.figures import Scoring
from arena.model.luck import Deal
from arena.model.mistakes import Mistake
from arena.model.play_style import PlayStyle
from arena.model.record import Moment, Record
from arena.model.scenarios import Checks
from arena.model.seats import Request, Seats
from arena.model.settings import Setting, Settings, Variant

if TYPE_CHECKING:
    from arena.model.report import ReportPart

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Game(ABC, Generic[R]):
    """It holds no state, and is light to import: `arena --help` loads every game."""

    name: ClassVar[str]  # in a roster, a bot.yml and `--game`
    title: ClassVar[str]
    words: ClassVar[WordRules]
    players: ClassVar[range]
    settings: ClassVar[tuple[Setting, ...]] = ()  # at most one is a Variant
    requests: ClassVar[tuple[Request, ...]]
    scoring: ClassVar[Scoring]
    record_type: ClassVar[type[Record]]
    builtins: ClassVar[Mapping[str, Builtin]] = MappingProxyType({})
    starters: ClassVar[Starters | None] = None
    commands: ClassVar[Mapping[str, str]] = MappingProxyType({})  # each with the module that has `command`
    # For `arena replay`: the moment by which it can show one part, and what writes each further format.
    chapter: ClassVar[str | None] = None
    replay_formats: ClassVar[Mapping[str, Callable[[Any, Lexicon], str]]] = MappingProxyType({})

    @abstractmethod
    def handshake(self, words_path: str) -> str:
        """The lines before the first `ready`, from `hello` on."""

    @abstractmethod
    async def play(self, record: R, words: Lexicon, deal: Deal, seats: Seats) -> None:
        """Play by `record.settings`, from the `game` notices to just before `over`, recording each move.

        All that happens must follow from the deal and the moves.
        """

    @abstractmethod
    def verify(self, record: R, words: Lexicon, deal: Deal) -> str | None:
        """What in a stored game does not follow from the deal and the rules, if anything."""

    @abstractmethod
    def reply(self, record: R, seat: int, moment: Moment) -> str:
        """A legal answer that gives the move which counted for the seat at that moment of a stored game."""

    @abstractmethod
    def stand_in(self, verb: str, request_text: str, words: Lexicon, dice: Random) -> str:
        """A quick and legal answer to a request, for the rivals in a check."""

    @abstractmethod
    def checks(self, words: Lexicon) -> Checks: ...

    @abstractmethod
    def commentary(self, record: R, words: Lexicon, viewer: int | None = None) -> Commentary:
        """For a spectator, who sees everything, or for the `viewer` in one seat, who does not."""

    @abstractmethod
    def ask_person(self, verb: str, request_text: str, words: Lexicon) -> str:
        """Put a request to the person at the terminal, until the answer is legal."""

    def replay(self, record: R, words: Lexicon, title: str, chapter: int | None = None) -> Iterator[str]:
        """A game that has a `chapter` overrides this."""
        commentary = self.commentary(record, words)
        yield commentary.opening(title)
        yield from commentary.news()
        yield commentary.result()

    def request_at(self, moment: Moment) -> Request:
        return self.requests[0]

    def mistakes(self, record: R, seat: int, words: Lexicon) -> Iterable[Mistake] | None:
        """By its engine, if it has one."""
        return None

    def play_style(self) -> PlayStyle | None:
        """Without it, `arena audit` compares only the bots' source."""
        return None

    def report(self) -> "ReportPart[R] | None":
        """Its part of the HTML report. Without one, the report has standings alone."""
        return None

    @property
    def variant(self) -> Variant | None:
        return next((setting for setting in self.settings if isinstance(setting, Variant)), None)

    @property
    def table_sizes(self) -> str:
        return " to ".join(map(str, sorted({self.players[0], self.players[-1]})))

    @property
    def clocks(self) -> list[str]:
        """The roster keys of its requests' time limits."""
        return list(dict.fromkeys(["move_time", *(request.clock for request in self.requests)]))

    def table_settings(self, players: int, chosen: Settings = MappingProxyType({})) -> dict[str, int]:
        """With defaults for the rest, in the order in which they are shown."""
        values = {setting.name: chosen.get(setting.name, setting.default) for setting in self.settings}
        first = {self.variant.name: values[self.variant.name]} if self.variant else {}
        return first | {"players": players} | values

    def variant_of(self, settings: Settings) -> int | None:
        return settings[self.variant.name] if self.variant else None

    def describe(self, settings: Settings) -> list[str]:
        return [setting.describe(settings[setting.name]) for setting in self.settings]


AnyGame = Game[Any]
