"""`medium` and `easy`: value a position by what a scoring would pay now, and take the best next step."""

from math import fsum
from random import Random

from app.bots.answers import ANSWERS, answered, best_step
from app.bots.discs import set_disc
from app.bots.line import Line, Worth, margin
from app.engine import Seat, State
from app.engine.board import CASTILLO, PLACES
from app.engine.cards import CARDS, RECRUITS
from app.engine.notation import argument
from app.engine.referee import advance
from app.engine.scoring import payout
from app.engine.state import replaced
from app.engine.turn import Turn

# In points. A Caballero on the board is worth a little even where it changes no rank yet.
_IN_COURT = 0.5
_ON_BOARD = 0.7
_IN_CASTILLO = 0.4
_VETO = 1.5
_POWER = 0.15  # for each pip of a card in hand
_PLACEMENT = 1.2

_EASY_BLUR = 3


def worth_now(state: State, seat: Seat) -> float:
    if state.over:
        return margin(state.scores, seat)
    pays = map(sum, zip(*[payout(state, place) for place in PLACES], strict=True))
    on_board = map(sum, zip(*state.board.values(), strict=True))
    points = [
        state.scores[owner]
        + pay
        + _ON_BOARD * placed
        + _IN_CASTILLO * state.board[CASTILLO][owner]
        + _IN_COURT * state.court[owner]
        + _VETO * len(state.vetoes[owner])
        + _POWER * sum(state.hands[owner])
        for owner, (pay, placed) in enumerate(zip(pays, on_board, strict=False))
    ]
    return margin(points, seat)


def medium(state: State, seat: Seat, rng: Random) -> Line:
    line = Line(state)
    return _bid(line) if line.kind == "power" else _decide(line, seat, worth_now, rng)


def easy(state: State, seat: Seat, rng: Random) -> Line:
    """Misjudges every position a little, and bids only by how full its Court is."""
    line = Line(state)
    if line.kind == "power":
        wanted = rng.gauss(3 + state.court[seat], 2)
        return line.then(min(line.options, key=lambda move: abs(int(argument(move)) - wanted)))
    return _decide(line, seat, lambda after, who: rng.gauss(worth_now(after, who), _EASY_BLUR), rng)


def _decide(line: Line, seat: Seat, worth: Worth, rng: Random) -> Line:
    if line.kind == "disc":
        return set_disc(line.state, seat, worth, rng, rehearsals=12)
    if line.kind in ANSWERS:
        return answered(line, worth)
    return _turn(line, worth).then("end")


def _turn(line: Line, worth: Worth) -> Line:
    """The rest of the turn but its `end`: the best card, with its parts in the better order."""
    seat = line.state.seat
    line = _steps(line, worth)
    if line.kind == "take":
        tries = [_turn(line.then(take), worth) for take in line.options]
    else:
        tries = [_place(line, worth)]
        if line.state.special:
            tries += [_place(_steps(start.then("special"), worth), worth) for start in (line, tries[0])]
    return max(tries, key=lambda turn: worth(turn.state, seat))


def _steps(line: Line, worth: Worth) -> Line:
    """Through recruiting, or through a special action."""
    while (line := answered(line, worth)).kind not in ("take", "turn"):
        if line.kind == "recruit":
            line = line.then(line.options[-1])
        elif line.kind == "recall":
            line = _recall(line, worth)
        else:
            # `done` comes last, and must win a tie: a step that gains nothing is not made.
            seat = line.seat
            line = max(map(line.then, reversed(line.options)), key=lambda step: _settled(step, seat, worth))
    return line


def _settled(line: Line, seat: Seat, worth: Worth) -> float:
    """A choice shows its effect only once the others have let it through and answered it."""
    if line.kind == "veto" and line.moves[-1][1].startswith(("move", "place", "remove", "done")):
        return worth(line.state, seat)
    while line.kind == "veto":
        line = line.then("allow")
    return worth(answered(line, worth).state, seat)


def _recall(line: Line, worth: Worth) -> Line:
    """Only Caballeros that hold no rank, and only while the Court is short."""
    seat = line.seat
    cheapest = best_step(line, lambda after, _: worth(after, seat) + _ON_BOARD * after.court[seat])
    return cheapest if line.state.court[seat] < CARDS["king"].number else line.then("done")


def _place(line: Line, worth: Worth) -> Line:
    seat = line.seat
    while places := [move for move in line.options if move.startswith("place")]:
        line = max(map(line.then, places), key=lambda after: worth(after.state, seat))
    return line


def _bid(line: Line) -> Line:
    """Weighs the card that each bid is likely to get against what it recruits and what it uses up."""
    state, seat = line.state, line.seat
    gains = _card_gains(state, seat)

    def promise(value: int) -> float:
        recruits = min(RECRUITS[value], state.province[seat])
        court = state.court[seat] + recruits
        left = sorted(gains, key=lambda card: gains[card])
        if state.has_dummy and (state.power[-1] or 0) > value:
            left.remove("king")
        ahead = fsum(_outbids(state, rival, value) for rival in state.clockwise(seat)[1:])
        gone, part = int(ahead), ahead % 1
        mine = [gains[card] - _PLACEMENT * max(0, CARDS[card].number - court) for card in left]
        expected = (1 - part) * max(mine[: len(mine) - gone]) + part * max(
            mine[: len(mine) - gone - 1] or mine
        )
        return expected + _IN_COURT * min(court, 8) - _POWER * value

    return line.then(max(line.options, key=lambda move: promise(int(argument(move)))))


def _outbids(state: State, rival: Seat, value: int) -> float:
    """The chance that the rival moves before this bid."""
    cards = (bid,) if (bid := state.power[rival]) else state.hands[rival]
    return sum(card > value for card in cards) / len(cards)


def _card_gains(state: State, seat: Seat) -> dict[str, float]:
    """What each card on offer would be worth to the seat if it moved at once, with a full Court."""
    first = state.copy()
    first.power, first.order = replaced(state.power, seat, 13), state.clockwise(seat)
    first.hands[seat] = state.hands[seat][:-1]
    first.court[seat] = CARDS["king"].number
    first.steps.append(Turn(seat))
    advance(first)
    line = Line(first)
    return {argument(take): worth_now(_turn(line.then(take), worth_now).state, seat) for take in line.options}
