"""The protocol of a game that brings none. A seat hears its own observations and moves, and the scores."""

from collections.abc import Sequence

from arena.model.record import Moment
from arena.model.referee import Illegal, Listeners, Referee
from arena.model.settings import OPENING
from arena.plain.defaults import MOVE
from arena.plain.guard import Guarded
from arena.plain.record import Choice, PlainRecord, Retold
from arena.text import stored_quote


class PlainReferee(Referee[str]):
    verb = MOVE.verb
    state: Guarded | Retold

    def __init__(self, state: Guarded | Retold, record: PlainRecord, listeners: Listeners) -> None:
        self.state, self._record, self._listeners = state, record, listeners
        own = {
            name: value for name, value in record.settings.items() if name not in ("players", OPENING.name)
        }
        settings = "".join(f"setting {name} {value}\n" for name, value in own.items())
        for seat, seed in enumerate(listeners.seeds):
            listeners.tell(seat, f"game {seat} {len(record.seats)} {seed}\n{settings}")
        self._look()

    def moment(self) -> Moment:
        return (len(self._record.turns) + 1,)

    def request_texts(self, seats: Sequence[int]) -> list[str]:
        return [f" {self._choices[seat].observation}\n" for seat in seats]

    def judge(self, seat: int, fields: list[bytes]) -> tuple[str, Illegal | None]:
        legal = self._choices[seat].legal.split()
        if fields and (move := fields[0].decode(errors="surrogateescape")) in legal:
            return move, None
        problem = f"move {stored_quote(fields[0])} is not legal" if fields else "the reply has no move"
        advice = "Reply with one of the words of the `legal` line just before the request."
        return legal[0], Illegal(f"{problem}; it counts as {legal[0]}", advice)

    def make(self, moves: list[str]) -> None:
        made = dict(zip(self._choices, moves, strict=True))
        self.state.apply(made)
        self._record.turns.append([self._choices[seat]._replace(move=move) for seat, move in made.items()])
        self._look()

    def _look(self) -> None:
        state, record = self.state, self._record
        self._choices: dict[int, Choice] = {
            seat: Choice(
                seat,
                state.observation(seat),
                " ".join(state.legal_moves(seat)),
                state.picture(seat) if state.has_pictures else None,
            )
            for seat in state.to_move()
        }
        self.prefaces = {seat: f"{MOVE.preface} {choice.legal}\n" for seat, choice in self._choices.items()}
        if not self._choices:
            record.totals, record.used_luck = state.scores(), state.used_luck
            if state.has_pictures:
                record.last_pictures = [state.picture(seat) for seat in range(len(record.seats))]
            finals = (f"final {seat} {total}\n" for seat, total in enumerate(record.totals))
            self._listeners.announce("".join(finals))
