"""The tournament behind each hand, and what was won in it."""

import json
from dataclasses import replace

import pytest

import pyapp
from pyapp.app.edits import edit
from pyapp.cards.deck import cards_named
from pyapp.poker.actions import FOLD
from pyapp.poker.hand import Hand, Move
from pyapp.poker.state import opening_state
from pyapp.poker.table import Blinds, Table
from pyapp.reading.histories.reader import read_hands
from pyapp.reading.histories.results import BuyIn, Finish, Payment, Results
from pyapp.reading.structures.summaries import Summary
from pyapp.steps import finish
from pyapp.tools.review import TOOL
from pyapp.tools.review.inferring import Given, infer_setting
from pyapp.tools.review.judging import _depth, in_buy_ins
from pyapp.tools.review.setting import Count, Mystery, Setting, moment_of
from pyapp.tools.review.winnings import chips_expected, chips_won, outcome_of
from tests.reading.texts import refused, sample
from tests.views import Solved

LATE, TWO = sample("joined-late.txt"), sample("two-tournaments.txt")
SATELLITE = sample("ggpoker-satellite.txt")


def records_of(text):
    return finish(read_hands(text, []))


def hand_of(*stacks, minute=0, **results):
    """The first of `LATE`, with other stacks. The user has the second."""
    record = records_of(LATE)[0]
    seats = tuple(replace(it, stack=stack) for it, stack in zip(record.seats, stacks, strict=False))
    time = f"2026-03-02 {21 + minute // 60}:{minute % 60:02}:00"
    return replace(record, seats=seats, dealt_in=seats, time=time, results=Results(**results))


def summary_with(**facts):
    return Summary("", "PokerStars", "3400000007", **facts)


def test_a_first_stack_is_the_starting_stack_only_if_it_looks_bought():
    def total(*stacks):
        return infer_setting([hand_of(*stacks)], summary_with(entrants=90), Given()).total_chips

    assert total(5000, 5000, 5000, 4200) == total(7300, 5000, 2950, 9100) == 450_000
    assert total(7300, 26_150, 2950, 9100) is None


def test_rebuys_add_to_the_chips_in_play():
    records = [hand_of(5000, 5000, 5000, 5000, rebuys=(Payment("dunlin", 5000),))]
    stated = infer_setting(records, summary_with(entrants=90, total_rebuys=30), Given())
    assert (stated.total_chips, stated.sources["total_chips"]) == (600_000, "known")
    seen = infer_setting(records, summary_with(entrants=90), Given())
    assert (seen.total_chips, seen.sources["total_chips"]) == (450_000 * 1.25, "guessed")


def test_places_count_the_players_left_and_find_the_final_table():
    records = [
        hand_of(900, 2600, 5200, 3100, finishes=(Finish("a", 41),)),
        hand_of(900, 2600, 5200, 3100, minute=30),
        hand_of(900, 2600, 5200, 3100, minute=60, finishes=(Finish("b", 10),)),
        hand_of(9000, 26_000, 52_000, 3000, minute=90, finishes=(Finish("c", 4),)),
    ]
    setting = infer_setting(records, None, Given())
    assert [setting.left(it).likely for it in records] == [41, 20, 10, 4]
    assert (setting.total_chips, setting.sources["total_chips"]) == (90_000, "known")
    stakes = setting.stakes_for(records[2]).played_for
    assert (stakes.unlisted, stakes.unlisted * stakes.unlisted_stack) == (6, 90_000 - 11_800)


def test_prizes_that_the_hands_show_are_known_once_every_place_is_seen():
    finishes = [Finish("a", 3), Finish("b", 2, 19.0), Finish("c", 1, 35.0)]
    records = [
        hand_of(900, 2600, 5200, minute=at, finishes=(it,)) for at, it in enumerate(finishes)
    ]
    setting = infer_setting(records, None, Given())
    assert (setting.prizes.tolist(), setting.sources["prizes"]) == ([35, 19], "known")


def test_unknown_prizes_are_the_standard_table_or_tickets_and_bounties_follow_the_buy_in():
    def setting(**changes):
        record = replace(hand_of(5000, 5000, 5000), **changes)
        return record, infer_setting([record], summary_with(entrants=100), Given())

    prizes = setting()[1].prizes
    assert (len(prizes), prizes.sum()) == (18, pytest.approx(920, abs=0.1))
    assert setting(is_satellite=True, title="Satellite to Main $115")[1].tiers == ((115, 8),)
    price = records_of(LATE)[0].buy_in._replace(bounty=5)
    record, knockout = setting(knockout="unstated", buy_in=price, bounty_paid=0.5)
    bounties = knockout.stakes_for(record).played_for.bounties
    assert (bounties.heads.tolist(), bounties.pool) == ([5, 5, 5], 500)
    assert knockout.sources["bounties"] == "guessed"


def test_a_verdict_that_turns_on_a_guess_is_no_mistake():
    call = SATELLITE.partition("Dealt to")[0] + (
        "Dealt to Hero [Ac Qh]\n9d20c7f4: raises 3,800 to 4,100 and is all-in\nHero: folds\n"
        "e6a1b085: folds\n*** SUMMARY ***"
    )

    def verdict(text, **fields):
        result = pyapp.run("review", hands=text, **fields)
        [decision] = result["hands"][0]["decisions"]
        assert result["mistakes"] == decision["mistake"] == (decision["verdict"] == "mistake")
        return decision["verdict"]

    assert verdict(call, payouts="100%") == "mistake"
    assert verdict(call, payouts="54 54") in ("best", "close")
    assert verdict(call, entries="100", first_remaining="95") == "mistake"
    assert verdict(call, entries="100", first_remaining="19") == "depends"


def test_a_guess_is_shown_and_goes_into_the_form_with_one_tap():
    solved = Solved("review", hands=SATELLITE)
    assert "The prizes are a guess: 10 tickets for about 100 entries." in solved.text()
    fields = solved.tap(solved.block("accept").buttons[0].command).fields
    kept = pyapp.run("review", hands=SATELLITE, **fields)
    assert kept["hands"][0]["remaining"] == solved.solution.hands[0].verdict.remaining
    [result] = kept["results"]
    assert (result["prizes"], "prizes" in result["guessed"]) == ([10] * 10, False)
    json.dumps(solved.page("ja"), allow_nan=False)


def test_typed_prizes_stay_with_their_own_tournament():
    def prizes(**fields):
        return [it["prizes"] for it in pyapp.run("review", **fields)["results"]]

    texts = {"hands": TWO, "payouts": "70 30"}
    assert prizes(**texts, tournament="all") == [[70, 30], None]
    latest, earlier = (it.key for it in Solved("review", hands=TWO).solution.listed)
    for key, typed in ((earlier, {"payouts": "9 1"}), ("all", {})):
        solution = Solved("review", **texts).solution
        texts |= {
            **edit(TOOL, texts, {"kind": "choose", "tournament": key}, solution).fields
        } | typed
    assert (texts["payouts"], prizes(**texts)) == ("70 30", [[70, 30], [9, 1]])
    json.dumps(Solved("review", **texts).page("ja"), allow_nan=False)
    for bad in (
        "[",
        "[1]",
        '{"1": 2}',
        '{"1": {"hands": ""}}',
        f'{{"{latest}": {{"entries": "x"}}}}',
    ):
        error = refused(lambda it: pyapp.run("review", hands=TWO, settings=it), bad)
        assert error.field == "settings"


def test_tournaments_in_different_units_add_up_in_big_blinds():
    both = sample("stars-heads-up-evening.txt").split("\n\n\n")[0] + "\n\n" + LATE
    result = pyapp.run("review", hands=both, tournament="all")
    assert [it["unit"] for it in result["results"]] == ["money", "big blinds"]
    losses = [it["loss_bb"] for hand in result["hands"] for it in hand["decisions"]]
    assert (result["unit"], result["loss"]) == ("big blinds", pytest.approx(sum(losses)))


def test_an_all_in_on_the_turn_is_shared_by_its_outs():
    text = sample("aces-cracked.txt").replace("raises 1800 to 2000 and is all-in", "calls 100")
    text = text.replace("plover: calls 1800", "plover: checks")
    text = text.replace("*** TURN", "plover: checks\nHero: checks\n*** TURN")
    text = text.replace("*** RIVER", "plover: bets 1800\nHero: calls 1800 and is all-in\n*** RIVER")
    [record] = records_of(text)
    assert (chips_won(record), finish(chips_expected(record))) == pytest.approx(
        (-2000, 4000 * 2 / 44 - 2000)
    )
    mucked = replace(record, dealt_in=(record.dealt_in[0], replace(record.dealt_in[1], cards=())))
    assert chips_won(mucked) == finish(chips_expected(mucked)) == -2000


def test_winnings_allow_for_the_rake_split_pots_and_the_big_blinds_ante():
    [record] = records_of(sample("aces-cracked.txt"))
    hero, winner = record.dealt_in
    raked = replace(record, hero=1, cards=winner.cards, results=Results(rake=100))
    assert chips_won(raked) == 2000 - 100

    aces = tuple(card for card in cards_named("AcAdAhAs") if card not in record.cards)
    mirrored = replace(record, dealt_in=(hero, replace(winner, cards=aces)))
    assert finish(chips_expected(mirrored)) == pytest.approx(0, abs=1e-6)

    table = Table((2000, 2000), Blinds(100, 200, 0, 200))
    moves = Move(0, 0, opening_state(table).all_in()), Move(0, 1, FOLD)
    assert chips_won(replace(record, hand=Hand(table, moves), hero=1)) == -400


def test_guessed_heads_grow_and_mystery_bounties_are_drawn_as_the_field_shrinks():
    record = replace(hand_of(5000, 5000, 5000), bounty_paid=0.5)
    setting = Setting(((100, 1),), entries=100, counts=(Count(moment_of(record), 25, 25),))

    def bounties(**parts):
        return replace(setting, **parts).stakes_for(record).played_for.bounties

    assert bounties(first_head=5).heads.tolist() == [10] * 3
    assert bounties(mystery=Mystery(1000, 50, 80)).pool == 500


def test_the_stage_follows_the_players_left():
    record = hand_of(5000, 5000, 5000)

    def stage(left):
        counts = (Count(moment_of(record), left, left),)
        return Setting(((10, 10),), entries=100, counts=counts).stage(record)

    stages = [*map(stage, (51, 13, 12, 11, 10, 3))]
    assert stages == ["early", "middle", "bubble", "bubble", "paid", "final"]


def test_a_knockouts_stated_pool_includes_its_bounties():
    record = replace(hand_of(5000, 5000, 5000), knockout="unstated", buy_in=BuyIn(6, 4, 1))
    setting = infer_setting([record], summary_with(entrants=100, pool=1000), Given())
    assert setting.prizes.sum() == pytest.approx(600, abs=0.1)


def test_a_buy_in_is_the_starting_stack_where_chips_count():
    assert in_buy_ins(500, Setting(starting_stack=5000, buy_in=10)) == 0.1
    assert in_buy_ins(5, Setting(((10, 1),), starting_stack=5000, buy_in=10)) == 0.5


def test_a_deep_stack_that_has_folded_adds_no_depth():
    assert _depth(Hand(Table((100, 30, 8)), (Move(0, 0, FOLD),)), hero=1) == 8


def test_results_say_only_what_the_files_do():
    records = records_of(LATE)
    assert outcome_of(records, None)[:4] == (10, None, None, None)
    assert outcome_of(records, summary_with(place=7, prize=48.0, rebuys=1))[:3] == (20, 7, 48)
