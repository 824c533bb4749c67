"""Sets up positions by playing the rules, so that a test can say only what matters to it."""

from app.engine import CHANCE, Options, new_match, play
from app.engine.board import PLACES
from app.engine.state import CABALLEROS

A, B, DUMMY = 0, 1, 2
HOMES = ("galicia", "cataluna", "sevilla", "valencia", "aragon")


class Position:
    """After set-up: the King in Granada, A at home in Galicia and B in Cataluña."""

    def __init__(self, players=2, king="granada", first=A, **options):
        self.state = new_match(Options(players, **options))
        self.play(f"draw {king}", *(f"draw {home}" for home in HOMES[:players]), f"first {first}")

    def __getattr__(self, name):
        return getattr(self.state, name)

    @property
    def actor(self):
        (actor,) = self.state.asked
        return actor

    @property
    def options(self):
        return list(self.state.asked[self.actor])

    def play(self, *moves, by=None):
        for move in moves:
            play(self.state, self.actor if by is None else by, move)
        return self

    def put(self, **places):
        """The whole board, as counts by owner. The Provinces make up the difference."""
        state, owners = self.state, len(self.state.province)
        state.board = {place: (*places.get(place, ()), *[0] * owners)[:owners] for place in PLACES}
        for owner in range(owners):
            court = state.court[owner] if owner < state.players else 0
            state.province[owner] = CABALLEROS - court - sum(counts[owner] for counts in state.board.values())
        state.asked = state.step.ask(state)
        return self

    def deal(self, *wanted):
        """Make this round's draws: the wanted ones where they are possible, else the first option."""
        wanted = [f"draw {name}" for name in wanted]
        while CHANCE in self.state.asked:
            draw = next((draw for draw in wanted if draw in self.options), self.options[0])
            if draw in wanted:
                wanted.remove(draw)
            self.play(draw)
        assert not wanted
        return self

    def bid(self, seat=A):
        """The seat plays its highest card, and the others theirs below that."""
        top = max(value for value in self.hands[seat] if value not in self.power)
        while self.step.kind == "power":
            below = [move for move in self.options if int(move.split()[1]) < top]
            self.play(f"power {top}" if self.actor == seat else below[-1])
        return self

    def take(self, card, seat=A, **places):
        """The seat moves first this round, on this board, and takes the card."""
        self.deal(*([] if card == "king" else [card])).bid(seat)
        if self.step.kind == "recruit":
            self.play("recruit 0")
        return self.put(**places).play(f"take {card}")

    def pass_turn(self):
        while self.step.kind != "turn":
            self.play(next(move for move in self.options if move != "take veto"))
        return self.play("end")

    def finish_round(self):
        """Nobody does anything more, up to the next round's first draw or the discs of a scoring."""
        number = self.round
        while not self.over and self.round == number and self.step.kind != "disc":
            self.deal().bid() if CHANCE in self.asked else self.pass_turn()
        return self

    def last_turn_of(self, number, **places):
        """On this board, with only the last `end` of that round still to play."""
        while self.round < number:
            self.finish_round()
        self.deal().bid()
        for _ in range(self.players - 1):
            self.pass_turn()
        while self.step.kind != "turn":
            self.play(self.options[0])
        self.state.scores = [0] * self.players
        return self.put(**places)


def using(card, players=2, **places):
    """A has just started the card's special action on this board."""
    return Position(players).take(card, **places).play("special")


def pays(place, counts, players=2, **changes):
    """What scoring one place pays each seat."""
    position = Position(players).take("score_choice_2", **{place: counts})
    for name, value in changes.items():
        setattr(position.state, name, value)
    return position.play("special", f"score {place}").scores
