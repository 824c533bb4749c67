"""Holding a Veto, and stopping a special action with it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from app.engine.notation import Move, Owner, Seat, moves, number_in
from app.engine.state import Asked, State, Step, replaced


class Carried(NamedTuple):
    """One Caballero moved by a special action, kept so that a Veto can take it back."""

    move: Move
    owner: Owner
    source: str
    target: str


def gain_veto(state: State, seat: Seat) -> None:
    later = [number for number in state.options.round_numbers if number > state.round]
    last_round = later[0] if later else state.round
    state.vetoes = replaced(state.vetoes, seat, (*state.vetoes[seat], last_round))


def expire_vetoes(state: State) -> None:
    for seat, held in enumerate(state.vetoes):
        if state.round in held:
            state.vetoes = replaced(state.vetoes, seat, tuple(last for last in held if last > state.round))
            state.events.append({"type": "veto_expired", "seat": seat})


def offer_veto(
    state: State, *, then: Step | None = None, choice: Move | None = None, steps: tuple[Carried, ...] = ()
) -> None:
    """Let the holders stop `then` before it happens, or take back `steps` that have."""
    holders = tuple(seat for seat in state.opponents() if state.vetoes[seat]) if any(state.vetoes) else ()
    if holders and (then or steps):
        state.steps.append(VetoQuestion(holders, then, choice, steps))
    elif then:
        state.steps.append(then)


@dataclass(slots=True)
class VetoQuestion(Step):
    kind = "veto"
    holders: tuple[Seat, ...]
    then: Step | None
    choice: Move | None
    steps: tuple[Carried, ...]

    def ask(self, state: State) -> Asked:
        return {self.holders[0]: ("allow", *moves("veto", range(len(self.steps) or 1)))}

    def play(self, state: State, by: Seat, move: Move) -> None:
        if move != "allow":
            self._stop(state, by, kept=number_in(move))
            return
        state.events.append({"type": "allow", "seat": by})
        if self.holders[1:]:
            state.steps.append(replace(self, holders=self.holders[1:]))
        elif self.then:
            state.steps.append(self.then)

    def _stop(self, state: State, holder: Seat, kept: int) -> None:
        state.vetoes = replaced(state.vetoes, holder, state.vetoes[holder][1:])
        state.events.append(
            {"type": "veto", "seat": holder, "against": state.seat, "card": state.card, "kept": kept}
        )
        for step in reversed(self.steps[kept:]):
            state.shift(step.owner, step.target, step.source, 1, "veto")

    def details(self, state: State) -> dict[str, Any]:
        return {"choice": self.choice, "steps": [step.move for step in self.steps]}
