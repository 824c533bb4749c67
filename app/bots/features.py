"""A position as the nets see it, from one seat: the ten places, their outlooks, and all the rest.

Rows are bytes, put together from cached pieces, so that a position is described in a few microseconds.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import zip_longest
from operator import getitem

from app.bots.line import margin, turns_after
from app.engine import CHANCE, Seat, State
from app.engine.actions.fiestas import Fiesta, ScoreCastillo, ScoreValues
from app.engine.board import BORDERS, CASTILLO, PLACES, Place, Region
from app.engine.cards import CARDS, RECRUITS
from app.engine.forecast import card_forecasts, pays_now
from app.engine.general_scoring import SCORING_ROUNDS
from app.engine.notation import DUMMY
from app.engine.scoring import payout, ranking
from app.engine.state import POWER_CARDS, Counts, replaced

ON = 4  # a flag's byte, and so the nets' unit: a plain number counts a quarter for each step
OUTLOOK = 3  # bytes for each place, on what the cards may do to it
TIMING = 21  # the first bytes of the rest: the round, and how much of it is left
PROSPECTS = 20  # its last bytes: those that depend on the board

_FIESTAS = {
    card.id: card.action
    for card in CARDS.values()
    if isinstance(card.action, Fiesta) and not card.action.firsts_only
}


def _flags(flags: Iterable[object]) -> bytes:
    return bytes([ON if flag else 0 for flag in flags])


@cache
def _gauge(value: int, low: int, high: int) -> bytes:
    """One flag for each level reached, so that near values look alike."""
    return _flags(value >= level for level in range(low, high + 1))


class Site(dict[Counts, bytes]):
    """One place under one King, tile and set of Grandes: its row for any counts, made on demand."""

    def __init__(self, state: State, seat: Seat, place: Place) -> None:
        self.state, self.seat, self.place = state.copy(), seat, place
        self.rivals = state.clockwise(seat)[1:]
        self.pays: dict[Counts, float] = {}  # what a scoring would do for the seat's margin
        self._arrivals: dict[tuple[Counts, Seat, int], float] = {}
        self.cards = frozenset(  # those that score it whatever the counts
            card
            for card, fiesta in _FIESTAS.items()
            if isinstance(fiesta, ScoreValues | ScoreCastillo) and place in fiesta.places(state)
        )
        table = state.tables[place]
        self.fixed = (
            bytes((*table, 0)[:3])
            + _flags([table[0] == 4, table[0] == 5, table[0] in (6, 7), table[0] == 8, not table[1]])
            + _flags(place == other for other in PLACES)
            + _flags([place == state.king, place in BORDERS[state.king], place == state.grandes[seat]])
            + _flags([any(state.grandes[rival] == place for rival in self.rivals)])
        )

    def __missing__(self, counts: Counts) -> bytes:
        state, seat, place = self.state, self.seat, self.place
        state.board[place] = counts
        pays = payout(state, place)
        self.pays[counts] = margin(pays, seat)
        first = ranking(counts, state.tables[place], state.players)[1]
        own = counts[seat]
        rivals = sorted([(counts[rival], state.grandes[rival] == place) for rival in self.rivals])[::-1]
        others = [rivals[0][0], counts[DUMMY]] if state.has_dummy else [*(n for n, _ in rivals), 0][:3]
        row = [
            bytes((pays[seat], sum(pays) - pays[seat], own, *others)),
            bytes((ON * (first == seat), ON * (first in self.rivals), ON * rivals[0][1])),
            self.fixed,
            _gauge(own, 1, 6),
            _gauge(others[0] - others[1], -3, 4),
            _gauge(own - max(others), -2, 3),
        ]
        for count in others:
            row += _gauge(count, 1, 4), _gauge(own - count, -4, 5)
        self[counts] = joined = b"".join(row)
        return joined

    def arrival(self, counts: Counts, owner: Seat, count: int) -> float:
        """What so many more of the owner's here would change in `pays`, for better or worse."""
        if (change := self._arrivals.get((counts, owner, count))) is None:
            self[after := replaced(counts, owner, counts[owner] + count)]
            change = self._arrivals[counts, owner, count] = abs(self.pays[after] - self.pays[counts])
        return change


class Describer:
    """Keeps the sites that it has met."""

    def __init__(self) -> None:
        self._sites: dict[object, Site] = {}
        self._maps: dict[object, tuple[Site, ...]] = {}

    def sites(self, state: State, seat: Seat) -> tuple[Site, ...]:
        key = (seat, state.king, state.grandes, *state.tiles.values())
        if (sites := self._maps.get(key)) is None:
            sites = self._maps[key] = tuple([self._site(state, seat, place) for place in PLACES])
        return sites

    def _site(self, state: State, seat: Seat, place: Place) -> Site:
        king = (place == state.king, place in BORDERS[state.king])
        key = (seat, place, state.tables[place], king, *[home == place for home in state.grandes])
        if (site := self._sites.get(key)) is None:
            site = self._sites[key] = Site(state, seat, place)
        return site

    def describe(self, state: State, seat: Seat) -> bytes:
        """For a position between two turns or bids."""
        sites = self.sites(state, seat)
        return b"".join([*map(getitem, sites, state.board.values()), *_rest(state, seat, sites)])


@cache
def timing(players: int, rounds: int, number: int, turns_left: int) -> bytes:
    return (
        _flags([True, rounds == 6, players > 3, players > 4])
        + _gauge(number, 2, 9)
        + _flags(number % 3 == phase for phase in range(3))
        + _flags([turns_left == 0, turns_left == 1, turns_left == 2, turns_left > 2, turns_left == players])
        + _flags([turns_left == 0 and number == 9])
    )


def _rest(state: State, seat: Seat, sites: tuple[Site, ...]) -> list[bytes]:
    players, power = state.players, state.power
    if state.seat >= 0:
        waiting = [state.seat, *turns_after(state, state.seat)]
    elif state.step and state.step.kind == "disc":
        waiting = []
    else:  # bids to come count as middling ones
        waiting = sorted(state.clockwise(state.start), key=lambda other: -(power[other] or 6.5))
    rival, *rest = [other for other in waiting if other != seat] + [
        other for other in state.clockwise(seat)[1:] if other not in waiting
    ]
    offer = tuple([card for card, taker in state.offer.items() if taker is None]) if waiting else ()
    dummy_power = (power[DUMMY] or 0) if state.has_dummy else 0
    dealing = CHANCE in state.asked
    marching = state.has_dummy and state.province[DUMMY] and (dealing or state.round not in SCORING_ROUNDS)
    row = [
        _outlooks(
            tuple([site.cards for site in sites]),
            state.decks,
            state.dummy_regions if marching else (),
            tuple([place for card in offer if card in _FIESTAS for place in _FIESTAS[card].places(state)]),
        ),
        timing(players, state.options.rounds, state.round, len(waiting)),
        _cards(offer),
        _decks(state.decks),
    ]
    for owner in (seat, rival):
        bid, ahead = power[owner] or 0, waiting.index(owner) if owner in waiting else -1
        row += (
            _supply(state.court[owner], state.province[owner], bid if ahead >= 0 else 0),
            _hand(state.hands[owner]),
            _standing(ahead, bid, dummy_power, owner == state.start),
            _vetoes(state.vetoes[owner], state.round),
        )
    row.append(_contest(state.hands[seat][-4:], state.hands[rival][-4:]))
    if state.has_dummy:
        row += _dummy(state.province[DUMMY], dummy_power), _hand(state.dummy_power)
    else:
        row.append(_others(state, seat, rest))
    row += _castillo(state, seat, sites), _castillo(state, rival, sites), _forecast(state, seat, rival, offer)
    return row


@lru_cache(maxsize=1 << 10)
def _outlooks(
    cards: tuple[frozenset[str], ...],
    decks: tuple[tuple[str, ...], ...],
    marches: tuple[Region, ...],
    scored: tuple[Place, ...],
) -> bytes:
    """By place: if the dummy may come before the next scoring, and the cards left and on offer for it."""
    left = [card for deck in decks for card in deck if card in _FIESTAS]
    return b"".join(
        bytes((ON * (place in marches), 2 * sum(map(left.count, own)), ON * (place in scored)))
        for place, own in zip(PLACES, cards, strict=True)
    )


@lru_cache(maxsize=1 << 12)
def _cards(offer: tuple[str, ...]) -> bytes:
    numbers = {CARDS[card].number for card in offer}
    return _flags([bool(offer), *(n in numbers for n in range(1, 5)), *(card in offer for card in CARDS)])


@lru_cache(maxsize=1 << 8)
def _decks(decks: tuple[tuple[str, ...], ...]) -> bytes:
    """Only the cards that score: the others tell little, and would let a net learn its matches by heart."""
    left = [card for deck in decks for card in deck]
    return bytes([2 * left.count(card) for card in CARDS if card.startswith("score") or card == "tile"])


@cache
def _supply(court: int, province: int, bid: int) -> bytes:
    recruits = RECRUITS[bid] if bid else 0
    ready = court + min(recruits, province)
    left = province + court - ready
    return bytes((ready, left // 2, court + recruits - ready)) + _gauge(ready, 1, 8) + _gauge(left // 3, 1, 4)


@lru_cache(maxsize=1 << 13)
def _hand(hand: tuple[int, ...]) -> bytes:
    return _flags(value in hand for value in POWER_CARDS)


@lru_cache(maxsize=1 << 14)
def _contest(own: tuple[int, ...], rival: tuple[int, ...]) -> bytes:
    """Who would win the next bids with these highest cards."""
    pairs = list(zip_longest(reversed(own), reversed(rival), fillvalue=0)) + [(0, 0)] * 4
    return b"".join(
        [_gauge(mine - theirs, 0, 1) + bytes((mine // 2, theirs // 2)) for mine, theirs in pairs[:4]]
    )


@cache
def _standing(ahead: int, bid: int, dummy_power: int, start: bool) -> bytes:
    """Where a seat stands in this round's order; `ahead` is -1 once it has moved."""
    waits = ahead >= 0
    turn = [waits, ahead == 0, ahead == 1, ahead > 2, waits and bid, waits and 0 < bid < dummy_power, start]
    return _flags(turn) + bytes((bid // 2 * waits,))


@cache
def _vetoes(held: tuple[int, ...], number: int) -> bytes:
    return _flags([held, held and held[-1] > number])


@cache
def _dummy(supply: int, power: int) -> bytes:
    return _gauge(supply // 2, 1, 5) + _gauge(power // 2, 1, 6)


def _others(state: State, seat: Seat, rest: list[Seat]) -> bytes:
    court = sum([min(8, state.court[other]) for other in rest]) // len(rest)
    pips = sum([sum(state.hands[other][-4:]) for other in rest]) // len(rest) // 4
    vetoes = sum([len(state.vetoes[other]) for other in rest])
    return bytes((court, pips, ON * vetoes)) + _gauge((seat - state.start) % state.players, 1, 4)


def _castillo(state: State, owner: Seat, sites: tuple[Site, ...]) -> bytes:
    """How many the owner has there, and what its two best discs would change."""
    if not (count := state.board[CASTILLO][owner]):
        return bytes(8)
    regions = [site for site in sites[:-1] if site.place != state.king]
    gains = sorted([site.arrival(state.board[site.place], owner, count) for site in regions])
    return _gauge(count, 1, 6) + bytes((int(gains[-1]), int(gains[-2])))


def _forecast(state: State, seat: Seat, rival: Seat, offer: tuple[str, ...]) -> bytes:
    """What the scoring cards on offer would pay: the most for each of the two, and its gain on the other."""
    if not any(card.startswith("score") for card in offer):
        return bytes(4)
    pays = card_forecasts(state, pays_now(state, closed=False)).values()
    gains = [(0, 0, 0, 0)]
    gains += [(p[seat] // 2, p[rival] // 2, int(margin(p, seat)), int(margin(p, rival))) for p in pays]
    return bytes(map(max, zip(*gains, strict=True)))
