from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine import CHANCE, IllegalMove, Options, State, new_match, play
from app.engine.barred import barred
from app.engine.record import replay
from app.engine.view import Onlooker, public_view

options = st.builds(
    Options, st.integers(2, 5), st.sampled_from([9, 6]), st.booleans(), st.sampled_from(["closed", "open"])
)
two_players = st.builds(Options, st.just(2), st.sampled_from([9, 6]), st.booleans())
seeds = st.integers(0, 2**32)
matches = settings(max_examples=40)


def played(options, seed):
    """Each move of a random match, with the positions before and after. Half the seeds avoid passing."""
    chance, state = Random(seed), new_match(options)
    while not state.over:
        by = chance.choice(list(state.asked))
        active = [move for move in state.asked[by] if move not in ("end", "done", "recruit 0")]
        move = chance.choice(active if active and seed % 2 else state.asked[by])
        before, state.events = state.copy(), []
        play(state, by, move)
        yield before, by, move, state


def contents(state):
    return {
        name: repr(getattr(state, name))
        for name in State.__slots__
        if name not in ("events", "steps", "step")
    }


@matches
@given(options, seeds)
def test_every_owner_has_30_caballeros_at_all_times(options, seed):
    for _, _, _, state in played(options, seed):
        for owner, province in enumerate(state.province):
            piles = [
                province,
                *state.court[owner : owner + 1],
                *(counts[owner] for counts in state.board.values()),
            ]
            assert sum(piles) == 30
            assert min(piles) >= 0


@matches
@given(options, seeds)
def test_the_kings_region_never_changes(options, seed):
    def held(state, region):
        grandes = [seat for seat, home in enumerate(state.grandes) if home == region]
        return state.board[region], grandes, [tile for tile, place in state.tiles.items() if place == region]

    for before, _, _, after in played(options, seed):
        if before.king:
            assert held(before, before.king) == held(after, before.king)


@matches
@given(two_players, seeds)
def test_the_dummy_never_scores_and_nobody_gets_its_points(options, seed):
    scored = 0
    for before, _, _, after in played(options, seed):
        scorings = [event for event in after.events if event["type"] == "score"]
        assert after.scores == [
            before.scores[seat] + sum(e["points"][seat] for e in scorings) for seat in (0, 1)
        ]
        for event in scorings:
            *seats, dummy = event["counts"]
            assert len(event["points"]) == 2
            if dummy >= max(seats):
                scored += 1
                assert max(event["points"]) <= after.tables[event["place"]][1]
    assert scored


@matches
@given(options, seeds)
def test_every_match_ends_after_its_last_round(options, seed):
    for count, (_, _, _, state) in enumerate(played(options, seed)):
        assert count < 2000
        assert all(state.asked.values())
    assert (state.round, state.asked, state.events[-1]["type"]) == (9, {}, "finish")


@matches
@given(options, seeds)
def test_a_record_replays_to_the_same_state(options, seed):
    history = list(played(options, seed))
    moves = [(by, move) for _, by, move, _ in history]
    stop = seed % len(moves)
    assert contents(replay(options, moves[:stop])) == contents(history[stop][0])
    assert contents(replay(options, moves)) == contents(history[-1][3])


@settings(max_examples=15)
@given(options, seeds, st.text(max_size=20))
def test_an_option_not_offered_is_refused_with_the_state_unchanged(options, seed, nonsense):
    chance, seen = Random(seed), [nonsense]
    for _, _, move, state in played(options, seed):
        seen.append(move)
        unchanged = (contents(state), state.steps[:], state.step, state.events[:])
        for by in (CHANCE, *range(6)):
            for wrong in {nonsense, move, chance.choice(seen)} - set(state.asked.get(by, ())):
                with pytest.raises(IllegalMove):
                    play(state, by, wrong)
        assert (contents(state), state.steps, state.step, state.events) == unchanged


@matches
@given(options, seeds)
def test_an_onlooker_sees_what_a_newcomer_sees_and_who_is_asked(options, seed):
    onlooker = Onlooker()
    for _, _, _, state in played(options, seed):
        assert onlooker.view(state) == public_view(state)
        asked = public_view(state)["asked"]
        assert (asked["seats"] if asked else []) == [by for by in state.asked if by != CHANCE]


@settings(max_examples=15)
@given(options, seeds)
def test_no_target_on_offer_is_called_barred(options, seed):
    for before, by, move, _ in played(options, seed):
        if by != CHANCE:
            words = move.split()
            assert not {move, words[-1], " ".join(words[1:3])} & barred(before, by).keys()
