"""Results as they may be posted. Every view reads them through `Results`, so none can show a real name."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import lock_descriptor
from pydantic import TypeAdapter, ValidationError

from arena.errors import ArenaError
from arena.model.aliases import draw_pseudonym
from arena.model.numbers import pack_numbers, unpack_numbers
from arena.model.record import Record
from arena.reading.files import MB, decode, read_limited, shown
from arena.reading.suggest import suggestion
from arena.store.class_notes import course_folder
from arena.store.packing import PackedGame
from arena.store.plan import Entrant, Table
from arena.store.reader import Results
from arena.store.schema import reading
from arena.store.think_times import ThinkTimes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FILE_NAME = "arena-pseudonyms.json"


def pseudonyms_for(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """From the one list of the course that these results belong to. New names are added to it."""
    path = course_folder(folder) / FILE_NAME
    descriptor = os.open(path.parent, os.O_RDONLY)
    try:
        known = _read(path)
        if new := [name for name in names if name not in known]:
            with suppress(OSError):  # some network file systems cannot lock a folder
                lock_descriptor(descriptor)
            known = _read(path)
            taken = {*new, *known, *known.values()}
            for name in new:
                taken.add(known.setdefault(name, draw_pseudonym(taken)))
            _write(path, known)
    finally:
        os.close(descriptor)
    return known


def _read(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    with suppress(ValidationError):
        known = TypeAdapter(dict[str, str]).validate_json(decode(read_limited(path, 64 * MB), path).text)
        if len(set(known.values())) == len(known):
            return known
    raise ArenaError(
        f"{shown(path)} must give each bot a pseudonym of its own. Restore it, or delete it to draw new ones."
    )


def _write(path: Path, known: Mapping[str, str]) -> None:
    draft = path.with_suffix(".part")
    try:
        draft.write_text(json.dumps(known, indent=2, ensure_ascii=False, sort_keys=True) + "\n", "utf-8")
        draft.replace(path)
    except OSError as error:
        raise ArenaError(f"cannot keep the pseudonyms in {shown(path)}: {error.strerror}") from error


class Pseudonymous(Results):
    """The bots stand in the order of their pseudonyms, since a roster's order may be known.

    Only the house's built-ins keep their names. The schedule follows from `real_plan` alone.
    """

    def __init__(self, folder: Path, *, fault_details: bool = False) -> None:
        """A fault's detail may quote what a bot printed."""
        super().__init__(folder)
        self._fault_details = fault_details
        plan = self.real_plan = self.plan
        try:
            drawn = pseudonyms_for(self.folder, [bot.name for bot in plan.bots if not _is_house(bot)])
        except BaseException:
            self.close()
            raise
        self.aliases = {bot.name: bot.name if _is_house(bot) else drawn[bot.name] for bot in plan.bots}
        self._by_real_place = list(self.aliases.values())
        bots = sorted((replace(bot, name=self.aliases[bot.name]) for bot in plan.bots), key=lambda b: b.name)
        places = {bot.name: place for place, bot in enumerate(bots)}
        self._places = [places[alias] for alias in self._by_real_place]
        self.plan = replace(plan, bots=tuple(bots), tables=tuple(map(self._redrawn, plan.tables)))

    def _redrawn(self, table: Table) -> Table:
        if not (draw := table.draw):
            return table
        new = self._places
        pairs = tuple(tuple((new[one], new[other]) for one, other in stage) for stage in draw.pairs)
        return replace(table, draw=replace(draw, seeds=tuple(new[bot] for bot in draw.seeds), pairs=pairs))

    # `Results` names a stored place by `plan`, in which it is another bot's. These put that right.

    def think_times(self) -> dict[str, ThinkTimes]:
        stored = list(super().think_times().values())
        return dict(sorted(zip(self._by_real_place, stored, strict=True), key=lambda each: each[0]))

    def game(self, number: int) -> Record:
        record = super().game(number)
        real_places = map(self.plan.names.index, record.seats)
        record.seats = [self._by_real_place[place] for place in real_places]
        return record

    def packed_games(self, *, with_incidents: bool = False) -> Iterator[PackedGame]:
        for packed in super().packed_games(with_incidents=with_incidents):
            with reading(self.path):
                numbers = list(unpack_numbers(packed.summary))
                fields = len(numbers) // self.plan.tables[packed.table].players
                numbers[::fields] = [self._places[bot] for bot in numbers[::fields]]
            yield packed._replace(summary=pack_numbers(numbers))

    def unpack(self, packed: PackedGame, *, moves: bool = True) -> Record:
        record = super().unpack(packed, moves=moves)
        if not self._fault_details:
            record.faults = [fault._replace(detail="") for fault in record.faults]
        return record

    def summaries(
        self, table_number: int, chunk_games: int = 5_000
    ) -> Iterator[tuple["NDArray[np.int64]", "NDArray[np.int64]"]]:
        import numpy as np

        for positions, numbers in super().summaries(table_number, chunk_games):
            numbers[:, :, 0] = np.array(self._places)[numbers[:, :, 0]]
            yield positions, numbers

    def excerpt(self, name: str, game: int, fault: int) -> tuple[bytes, bytes] | None:
        stored_as = self.plan.names[self._by_real_place.index(name)]
        return super().excerpt(stored_as, game, fault) if self._fault_details else None


def _is_house(bot: Entrant) -> bool:
    return "builtin" in bot.source and not bot.ranked


@contextmanager
def open_results(
    folder: Path, exclude: Sequence[str], *, pseudonyms: bool, fault_details: bool = False
) -> Iterator[tuple[Results, list[str]]]:
    """Also the names under which these results know the bots to `exclude`."""
    if not pseudonyms:
        with Results(folder) as results:
            yield results, list(exclude)
        return
    with Pseudonymous(folder, fault_details=fault_details) as hidden:
        for name in set(exclude) - {*hidden.aliases, *hidden.plan.names}:
            hint = suggestion(name, hidden.aliases)
            raise ArenaError(f"cannot exclude {name}: no bot in these results has that name. {hint}")
        yield hidden, [hidden.aliases.get(name, name) for name in exclude]
