"""Each message of the socket, in a long match with a long chat."""

from contextlib import closing
from functools import cache, partial

from app.engine import Options, new_match, play
from app.engine.record import Played
from app.rooms.text import CHAT_LENGTH
from benchmarks.wide.routes import in_memory
from benchmarks.wide.site import Site, Stored
from benchmarks.wide.timing import row
from tests.support.games import FILES, game
from tests.support.table import Client


def _answer(client: Client, expected: str, **message: object) -> None:
    client.send(**message)
    if (answer := client.next(expected, "rejected"))["type"] != expected:
        raise RuntimeError(answer)


def _ask(kind: str, _: Site, client: Client) -> None:
    _answer(client, kind, type=kind, prompt=client.prompt["id"])


def _visit(site: Site, match: Stored) -> None:
    client = site.connect(match)
    client.next("chat")
    client.socket.close_socket()


def _move(_: Site, client: Client) -> None:
    _answer(client, "update", type="move", prompt=client.prompt["id"], move=client.prompt["options"][0])


def _undo(_: Site, client: Client) -> None:
    _answer(client, "update", type="undo", id=client.you["undo"])


def most_options() -> tuple[int, Options, list[Played]]:
    """The widest decision of all the reference matches."""
    widest = 0, Options(), []
    for record in map(game, range(1, len(FILES) + 1)):
        state = new_match(record.options)
        for played, (by, move) in enumerate(record.moves):
            if by != "chance" and len(state.asked[by]) > widest[0]:
                widest = len(state.asked[by]), record.options, record.moves[:played]
            play(state, by, move)
    return widest


def run(sites: list[Site]) -> None:
    chatty = cache(partial(in_memory, chat=True))
    row("connect to chat, not in memory", sites, _visit, partial(Site.long_match, chat=True), runs=4)
    row("connect to chat, in memory", sites, _visit, chatty)
    players = {site: site.connect(chatty(site), chatty(site).asked) for site in sites}

    def at_first(site: Site) -> Client:
        if players[site].you["undo"]:
            _undo(site, players[site])
        return players[site]

    def moved(site: Site) -> Client:
        _move(site, at_first(site))
        return players[site]

    row("ping", sites, lambda site: _answer(players[site], "pong", type="ping"))
    row("move", sites, _move, at_first)
    row("undo", sites, _undo, moved)
    row("a move that is rejected", sites, lambda site: _answer(players[site], "rejected", type="undo", id=0))
    for text in ("Well played", "🏰" * CHAT_LENGTH):
        what = "chat" if text.isascii() else f"chat, {CHAT_LENGTH} emoji"
        row(what, sites, lambda site, text=text: _answer(players[site], "chat", type="chat", text=text))
    row("preview, taking a card", sites, partial(_ask, "preview"), at_first)
    row("hint, taking a card", sites[-1:], partial(_ask, "hint"), at_first, runs=3)
    for player in players.values():
        player.close()

    count, options, moves = most_options()
    server = sites[-1].server
    with closing(server.table(server.seed(options, moves, hints=True))) as table:
        for kind in ("preview", "hint"):
            row(f"{kind}, {count} options", sites[-1:], partial(_ask, kind), lambda _: table.mover, runs=4)
