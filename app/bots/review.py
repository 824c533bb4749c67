"""Looking back on a match: the estimated lead after each turn, and the turns that cost most.

The work is split into independent jobs, one a turn, so that a server can spread them and show progress.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from app.bots.knowledge import known_to
from app.engine import Move, Options, Seat, State, new_match, play
from app.engine.record import Played, replay

COSTLIEST = 3
_NEGLIGIBLE = 0.25  # points: less is within the estimate's noise


class Job(NamedTuple):
    """A whole turn, as a slice of the moves; an empty one stands for the end of the match."""

    at: int
    until: int


class Verdict(NamedTuple):
    job: Job
    round: int
    lead: list[float]  # by seat, before the turn
    seat: Seat
    cost: float = 0
    played: Sequence[Move] = ()
    better: Sequence[Move] = ()


def jobs(options: Options, moves: Sequence[Played]) -> list[Job]:
    """A turn that was broken off is not judged."""
    state, found, began = new_match(options), [], None
    for number, (by, move) in enumerate(moves):
        if began is None and state.seat >= 0:
            began = number
        play(state, by, move)
        if move == "end" and began is not None:
            found.append(Job(began, number + 1))
            began = None
    last = len(moves) if state.over else found[-1].until if found else None
    return found if last is None else [*found, Job(last, last)]


def judge(options: Options, moves: Sequence[Played], job: Job) -> Verdict:
    state = replay(options, moves[: job.at])
    played = [move for by, move in moves[job.at : job.until] if by == state.seat]
    verdict = Verdict(job, state.round, _lead(state), state.seat)
    if not played:
        return verdict
    cost, better = _second_guess(known_to(state, state.seat), played)
    return verdict._replace(cost=cost, played=played, better=better)


def summary(options: Options, results: Iterable[Verdict]) -> dict[str, Any]:
    """A seat has fewer than three turns listed if nothing better was found for the others."""
    verdicts = sorted(results, key=lambda verdict: verdict.job)
    costly = sorted((v for v in verdicts if v.cost >= _NEGLIGIBLE), key=lambda verdict: -verdict.cost)
    return {
        "lead": [{"at": v.job.at, "round": v.round, "lead": v.lead} for v in verdicts],
        "turns": [
            [_told(v) for v in costly if v.seat == seat][:COSTLIEST] for seat in range(options.players)
        ],
    }


def _told(verdict: Verdict) -> dict[str, Any]:
    return {
        "at": verdict.job.at,
        "until": verdict.job.until,
        "round": verdict.round,
        "cost": round(verdict.cost, 1),
        "played": verdict.played,
        "better": verdict.better,
    }


def _lead(state: State) -> list[float]:
    """Each seat's expected final margin over its best rival."""
    from app.bots.strong import Strong

    points = Strong(state, 0).evaluation.expected_points(state)
    return [round(own - max(points[:seat] + points[seat + 1 :]), 1) for seat, own in enumerate(points)]


def _second_guess(known: State, played: list[Move]) -> tuple[float, list[Move]]:
    """What the turn gave away, and the better one. Both meet the answers that were to be expected."""
    from app.bots.lookahead import Look, Lookahead
    from app.bots.strong import Strong
    from app.bots.turns import MIDDLING

    strong = Strong(known, known.seat)
    lookahead = Lookahead(strong.evaluation, Look(MIDDLING))
    actual = lookahead.turns.follow(strong.start, played[:-1])
    # It is still in the special action if a Veto that stopped it was not to be expected.
    actual = actual.then("end") if actual.kind == "turn" else lookahead.turns.ranked(actual)[0][1]
    best = strong.turn()
    ideal, real = (strong.weigh(turn, lookahead.round_end(turn)) for turn in (best, actual))
    better = best.opening(known, known.seat)
    return (0 if better == played[: len(better)] else max(0, ideal - real)), better
