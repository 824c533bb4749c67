"""Why a target is not on offer. These only explain: the options alone say what is legal."""

from collections.abc import Iterator

from app.engine.actions.choices import EvictionDiscs
from app.engine.actions.moving import MoveCaballeros
from app.engine.actions.removing import RemoveOne
from app.engine.board import CASTILLO, PLACES, REGIONS, Place
from app.engine.notation import OWNER_NAMES, Owner, Seat
from app.engine.state import POWER_CARDS, State


def barred(state: State, seat: Seat) -> dict[str, str]:
    """A reason for each place, group of Caballeros or power card that the seat cannot pick now."""
    assert state.step
    options = [move.split() for move in state.asked[seat]]
    if state.step.kind == "power":
        return {
            f"power {value}": "power_taken" if value in state.hands[seat] else "power_spent"
            for value in POWER_CARDS
            if ["power", str(value)] not in options
        }
    targets = {words[-1] for words in options}
    reasons = {place: _why_not_place(state, seat, place) for place in PLACES if place not in targets}
    if state.step.kind in ("move", "remove", "withdraw"):
        movable = {f"{words[1]} {words[2]}" for words in options if len(words) > 2}
        for group, owner, place in _groups(state):
            if group not in movable:
                reasons[group] = _why_not_group(state, seat, owner, place)
    return reasons


def _groups(state: State) -> Iterator[tuple[str, Owner, Place]]:
    for owner, name in enumerate(OWNER_NAMES[state.players]):
        yield f"{name} {CASTILLO}", owner, CASTILLO  # whether or not it has any: the Castillo may be closed
        yield from ((f"{name} {region}", owner, region) for region in REGIONS if state.board[region][owner])


def _why_not_place(state: State, seat: Seat, place: Place) -> str:
    assert state.step
    kind = state.step.kind
    if kind in ("recruit", "take", "retrieve", "veto"):
        return "not_now"
    if place == state.king:
        return "already_there" if kind == "king" else "king_region"
    if kind == "turn":
        return (
            "no_placements"
            if not state.placements
            else "not_beside_king"
            if state.court[seat]
            else "court_empty"
        )
    if kind == "tile":
        return "has_tile"
    if place == CASTILLO:
        return "castillo_holds" if kind in ("recall", "remove", "withdraw") else "not_a_region"
    if kind in ("move", "grande") or isinstance(state.step, EvictionDiscs):
        return "already_there"
    if kind == "king":
        return "not_beside_king"
    if kind in ("evict", "remove"):
        return "no_opponent"
    return "too_few" if state.board[place][seat] else "none_of_yours"


def _why_not_group(state: State, seat: Seat, owner: Owner, place: Place) -> str:
    step = state.step
    if place == state.king:
        return "king_region"
    if place == CASTILLO:
        return "castillo_holds"
    if isinstance(step, RemoveOne):
        return "foreign_only" if owner == seat else "other_owner"
    if not isinstance(step, MoveCaballeros):
        return "own_only"
    if not step.total:
        return "not_now"
    if place not in step.sources(state):
        return "one_region"
    return "foreign_only" if owner == seat else "own_only"
