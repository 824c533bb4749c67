"""A person at the table, who sees only the page."""

from playwright.sync_api import expect

from app.engine.board import PLACES
from tests.support.games import position_where

CALM = {"reduced_motion": "reduce"}
SETTLED = "seq => document.querySelector('main[data-seq]:not(.busy)')?.dataset.seq >= seq"
# What a step chooses among: the first of these that is there.
NEXT = """() => ['[data-command="confirm"]', '.choices .lit:has(bdi)', '.lit']
    .map(selector => [selector, document.querySelectorAll(selector).length]).find(([, count]) => count)"""


class Player:
    """Plays by clicks. On a phone they land on a place, and a picker asks whose Caballero was meant."""

    def __init__(self, page):
        self.page = page
        self.settle()

    def settle(self, seq=0):
        """Wait until no move is on its way, and the table has come as far as `seq`."""
        self.page.wait_for_function(SETTLED, arg=seq)

    @property
    def seq(self):
        return int(self.page.get_attribute("main", "data-seq"))

    @property
    def prompt(self):
        return self.page.get_attribute("main", "data-prompt")

    @property
    def question(self):
        return self.page.locator(".question")

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def touch(self, selector):
        self.page.click(selector)
        self.settle()

    def command(self, name):
        self.touch(f'[data-command="{name}"]')

    def choose(self, move):
        """Touch what the move names, up to the question whether it is meant."""
        match move.split():
            case ["take", card]:
                self.touch(f'[data-card="{card}"]')
            case ["move", owner, source, target]:
                self.pick(owner, source, f'[data-hold="move {owner} {source}"]')
                self.touch(f'[data-place="{target}"]')
            case ["remove", owner, region] if region != "court":
                self.pick(owner, region, f'[data-move="{move}"]')
            case ["tile", tile, place]:
                self.touch(f'[data-hold="tile {tile}"]')
                self.touch(f'[data-place="{place}"]')
            case [verb, place] if place in PLACES:
                if verb == "place" and self.has('[data-hold="place"]'):
                    self.touch('[data-hold="place"]')
                self.touch(f'[data-place="{place}"]')
            case _:
                self.touch(f'[data-move="{move}"]')

    def pick(self, owner, region, in_picker):
        piece = f'[data-place="{region}"] [data-owner="{2 if owner == "dummy" else owner}"]'
        if self.page.locator(piece).evaluate("piece => getComputedStyle(piece).pointerEvents") != "none":
            self.touch(piece)
            return
        self.touch(f'[data-place="{region}"] .place-name')
        if self.has(in_picker):
            self.touch(in_picker)

    def play(self, move):
        self.choose(move)
        if self.has('[data-command="confirm"]'):
            self.command("confirm")

    def step(self, rng):
        """Touch one thing that is lit."""
        selector, count = self.page.evaluate(NEXT)
        # Forced, to save waiting two frames a click: the prompts' own tests check that nothing is covered.
        self.page.locator(selector).nth(rng.randrange(count)).click(force=True)
        self.settle()

    def says(self, text):
        expect(self.question).to_contain_text(text)


class Typist(Player):
    """Plays with the arrow keys and Enter, and never touches the mouse."""

    def step(self, rng):
        if not self.has('[data-command="confirm"]:focus'):
            for _ in range(rng.randrange(0 if self.has(".lit:focus") else 1, 4)):
                self.page.keyboard.press(rng.choice(["ArrowLeft", "ArrowRight"]))
        assert self.has(".lit:focus")
        self.page.keyboard.press("Enter")
        self.settle()


def play_on(players, rng, until):
    """Whoever is asked takes a step, until the condition holds."""
    while not until():
        latest = max(player.seq for player in players)
        for player in players:
            player.settle(latest)
            while player.prompt and not until():
                player.step(rng)


def seat_link(table, seat):
    return f"{table.server.url}/m/{table.id}#seat={table.tokens[seat]}"


def sit(visit, server, position, size="desktop", **options):
    """The seat that is asked in a position, in a browser; programs hold the others."""
    table = server.table(server.seed(*position, hints=True))
    seat = table.mover.you["seat"]
    return table, Player(visit(seat_link(table, seat), size, **CALM | options))


def moves_of(table):
    return [entry["move"] for entry in table.record()["moves"]]


def fresh_turn(players=2):
    """A turn in mid-match with three placements to come, on a card that moves the King."""
    return position_where(
        lambda state: (
            state.step.kind == "turn"
            and state.round > 3
            and (state.card, state.placements, state.special) == ("king", 5, True)
            and state.court[state.seat] > 2
            and not any(state.vetoes)
        ),
        players,
    )


def places(table):
    return [move.split()[1] for move in table.mover.prompt["options"] if move.startswith("place")]
