"""Two matches that differ only in a secret look the same to everyone else, byte for byte."""

import re
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from app.engine import CHANCE, Options, new_match, play
from tests.support.server import ADMIN_PASSWORD
from tests.support.table import bearer, eager

# Times, and the tokens of the admin's forms.
VARYING = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+|\b\d{13}\b|\b\d\d:\d\d(:\d\d)?\b|\b[0-9a-f]{64}\b")
PAGES = (
    "/m/{}",
    "/m/{}/replay",
    "/api/matches/{}/record",
    "/api/matches/{}/download",
    "/api/matches/{}/replay",
)
ADMIN_PAGES = ("/admin/matches/{}",)


def keeps_secret(state, kind):
    choosers = [by for by, options in state.asked.items() if len(options) > 1]
    return (
        state.step.kind == kind
        and choosers == list(state.asked)
        and len(choosers) >= (2 if kind == "disc" else 1)
    )


def twin_histories(options, kind, chance):
    """Random moves up to a secret decision, its two variants, and later moves that are legal after both."""
    state, opening = new_match(options), []
    while not state.over and not (keeps_secret(state, kind) and chance.random() < 0.7):
        by = next(iter(state.asked))
        wanted = [move for move in state.asked[by] if move.endswith("retrieve_power") and state.round > 2]
        opening.append((by, chance.choice(wanted) if wanted else eager(state.asked[by], chance)))
        play(state, *opening[-1])
    assume(not state.over)
    keeper = next(by for by, offered in state.asked.items() if len(offered) > 1)
    secrets = chance.sample(list(state.asked[keeper]), 2)
    twins, later = [state.copy(), state.copy()], []
    for twin, secret in zip(twins, secrets, strict=True):
        play(twin, keeper, secret)
    while kind == "retrieve" and twins[0].round < 9 and (CHANCE in twins[0].asked or len(later) < 25):
        by = next(iter(twins[0].asked))
        later.append((by, eager([move for move in twins[0].asked[by] if move in twins[1].asked[by]], chance)))
        for twin in twins:
            play(twin, *later[-1])
    # A room makes its own draws, so both must stop at a seat's decision.
    stops_at_a_seat = all(len(offered) > 1 and by != CHANCE for by, offered in twins[0].asked.items())
    return opening, keeper, secrets, later if stops_at_a_seat else []


def all_that_others_see(table, keeper, admin):
    seats = [seat for seat in range(len(table.tokens)) if seat != keeper]
    clients = [
        *(table.players[seat] for seat in seats),
        table.spectator,
        table.connect(seats[0]),
        table.connect(),
    ]
    for client in clients:
        prompt = client.prompt["id"] if client.prompt else client.seq
        client.ask(type="preview", prompt=prompt)
        client.ask(type="move", prompt=prompt, move="retrieve 0")
        client.ask(type="undo", id=0)
    seen = [frame for client in clients for frame in client.frames if '"presence"' not in frame]
    for pages, headers in ((PAGES, {}), (PAGES, bearer(table.tokens[seats[0]])), (ADMIN_PAGES, admin)):
        for page in pages:
            response = table.server.http.get(page.format(table.id), headers=headers)
            assert response.status_code == 200
            seen.append(response.text)
    return [VARYING.sub("", text.replace(table.id, "")) for text in seen]


@settings(max_examples=16)
@given(st.integers(2, 5), st.sampled_from(["disc", "retrieve"]), st.integers(0, 2**32))
def test_a_secret_changes_nothing_that_an_opponent_a_spectator_or_the_admin_gets(
    shared_server, players, kind, seed
):
    server, options = shared_server, Options(players)
    opening, keeper, secrets, later = twin_histories(options, kind, Random(seed))
    signed_in = server.http.post("/admin/sign-in", data={"password": ADMIN_PASSWORD})
    admin = {"Cookie": signed_in.headers["set-cookie"].split(";")[0]}
    seen = []
    for secret in secrets:
        live = server.table(server.seed(options, opening))
        live.sync(live.spectator.seq)
        live.move(secret, seat=keeper)
        live.undo(keeper)  # what was taken back is as secret as what stands
        live.move(secret, seat=keeper)
        seen.append(all_that_others_see(live, keeper, admin))
        if later:
            played_on = server.table(server.seed(options, [*opening, (keeper, secret), *later]))
            seen[-1] += all_that_others_see(played_on, keeper, admin)
        server.clear_tables()
    assert seen[0] == seen[1]
