"""What one place pays."""

from functools import lru_cache
from operator import add

from app.engine.board import Place, Table
from app.engine.notation import Seat
from app.engine.state import Counts, Event, State, replaced

BONUS = 2


@lru_cache(maxsize=1 << 14)
def ranking(counts: Counts, table: Table, players: int) -> tuple[tuple[int, ...], Seat | None]:
    """Each seat's points before bonuses, and the seat that is alone in first. The dummy only takes ranks."""
    points = [0] * len(counts)
    rank = 0
    for count in sorted(set(counts) - {0}, reverse=True):
        group = [owner for owner, own in enumerate(counts) if own == count]
        rank += 1 if len(group) == 1 else 2  # a tie is paid for the next rank down, and uses up both
        for owner in group:
            points[owner] = table[rank - 1] if rank <= len(table) else 0
    most = max(counts)
    first = counts.index(most)
    alone = most > 0 and counts.count(most) == 1 and first < players
    return tuple(points[:players]), first if alone else None


def payout(state: State, place: Place, *, firsts_only: bool = False) -> tuple[int, ...]:
    """What scoring the place now would pay each seat."""
    table = state.tables[place]
    points, first = ranking(state.board[place], table[:1] if firsts_only else table, state.players)
    if first is not None and (bonuses := (state.king == place) + (state.grandes[first] == place)):
        return replaced(points, first, points[first] + BONUS * bonuses)
    return points


def score(state: State, place: Place, *, firsts_only: bool = False) -> None:
    counts = state.board[place]
    points = payout(state, place, firsts_only=firsts_only)
    state.scores = list(map(add, state.scores, points))
    event: Event = {"type": "score", "place": place, "counts": counts, "points": points}
    if state.card:
        event["card"] = state.card
    if place == state.king or place in state.grandes:
        first = ranking(counts, state.tables[place], state.players)[1]
        if first is not None:
            earned = {"king": state.king, "grande": state.grandes[first]}
            event |= {piece: {"seat": first, "points": BONUS} for piece, at in earned.items() if at == place}
    state.events.append(event)
