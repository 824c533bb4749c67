"""Previews, the arithmetic in the view, and hints."""

from tests.support.games import position_asking, position_where


def preview(client):
    return client.ask(type="preview", prompt=client.prompt["id"])


def worth(view):
    return list(map(sum, zip(view["scores"], *filter(None, view["pays"].values()), strict=True)))


def test_a_preview_foretells_each_placement_and_move_and_changes_nothing(server):
    table = server.table(server.seed(*position_asking("move", card="move_any_4")))
    mover = table.mover
    gains, before, seq = preview(mover)["gains"], worth(mover.view), mover.seq
    assert gains
    assert table.connect().seq == seq
    for move in mover.prompt["options"][:-1:7]:
        table.move(move)
        assert [new - old for new, old in zip(worth(mover.view), before, strict=True)] == gains.get(
            move, [0, 0]
        )
        table.undo(mover.you["seat"])


def test_a_preview_says_why_a_place_is_barred(server):
    mover = server.table(server.seed(*position_asking("turn"))).mover
    barred = preview(mover)["barred"]
    assert barred.pop(mover.view["king"]) == "king_region"
    assert set(barred.values()) == {"not_beside_king"}


def test_a_scoring_card_pays_what_was_forecast(server):
    def holds(state):
        return (
            state.step.kind == "turn" and state.card == "score_5s" and state.special and not any(state.vetoes)
        )

    table = server.table(server.seed(*position_where(holds)))
    view = table.mover.view
    assert any(view["forecast"]["score_5s"])
    table.move("special")
    assert table.mover.view["scores"] == list(
        map(sum, zip(view["scores"], view["forecast"]["score_5s"], strict=True))
    )


def scoring_a_held_castillo(castillo):
    def holds(state):
        held = state.board["castillo"][0] > state.board["castillo"][1]
        return state.step.kind == "score" and state.options.castillo == castillo and held

    return position_where(holds)


def test_neither_view_nor_preview_counts_a_closed_castillo(server):
    mover = server.table(server.seed(*scoring_a_held_castillo("closed"))).mover
    assert (mover.view["board"]["castillo"], mover.view["pays"]["castillo"]) == (None, None)
    assert "score castillo" not in preview(mover)["gains"]


def test_an_open_castillo_is_counted(server):
    mover = server.table(server.seed(*scoring_a_held_castillo("open"))).mover
    assert preview(mover)["gains"]["score castillo"] == mover.view["pays"]["castillo"]


def test_between_people_hints_must_be_agreed_and_the_log_tells_of_each(server):
    mover = server.table().mover
    assert mover.ask(type="hint", prompt=mover.prompt["id"])["code"] == "no_hints"

    table = server.table(server.seed(*position_asking("recruit"), hints=True))
    mover, spectator = table.mover, table.spectator
    prompt = mover.prompt
    mover.send(type="hint", prompt=prompt["id"])
    hint = mover.next("hint")
    assert (hint["moves"][0] in prompt["options"], mover.prompt) == (True, prompt)
    assert spectator.next("update")["events"] == [{"type": "hint", "seat": mover.you["seat"]}]
