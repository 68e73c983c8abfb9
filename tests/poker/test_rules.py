"""The rules, judged by pokerkit on seeded random hands, and by hand where the two differ."""

import random
import warnings
from fractions import Fraction

import pytest
from pokerkit import Automation, Card, Deck, Mode, NoLimitTexasHoldem, StandardHighHand

from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.poker.hand import Hand, Move
from pyapp.poker.pots import Outcomes, settle, side_pots
from pyapp.poker.state import FLOP, IllegalActionError, heads_up_state, opening_state
from pyapp.poker.table import Blinds, Post, Table

BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)


def random_table(chance):
    seats = chance.randint(2, 9)
    blinds = Blinds(1, 2, *chance.choice([(0, 0), (1, 0), (0, 2)]))
    stacks = [chance.choice([chance.randint(2, 12), chance.randint(5, 80)]) for _ in range(seats)]
    # pokerkit lowers the price for a short big blind, and takes that seat's ante first.
    return Table((*stacks[:-1], max(stacks[-1], 5)), blinds)


def in_pokerkit(table):
    """Its state, and our seat for each of its players, who start at the left of the button."""
    seats = [(table.button + 1 + index) % table.seats for index in range(table.seats)]
    state = NoLimitTexasHoldem.create_state(
        tuple(step for step in Automation if step not in BY_HAND),
        not table.blinds.big_blind_ante,
        table.blinds.ante or {1: table.blinds.big_blind_ante},
        (1, 2),
        2,
        [Fraction(table.stacks[seat]) for seat in seats],
        table.seats,
        mode=Mode.CASH_GAME,
        divmod=lambda chips, ways: (Fraction(chips) / ways, 0),
    )
    return state, seats


def deal(theirs, deck):
    while theirs.status and theirs.actor_index is None:
        if theirs.can_burn_card():
            theirs.burn_card("??")
        elif theirs.can_deal_hole():
            theirs.deal_hole(deck.pop())
        else:
            theirs.deal_board([deck.pop() for _ in range(theirs.board_dealing_count)])


def random_action(chance, ours, theirs):
    bounds, roll = ours.raise_bounds(), chance.random()
    if (bounds is not None) != theirs.can_complete_bet_or_raise_to():
        # The two differ on who may raise after a short all-in. Ours is tested by hand below.
        assert any(bet and not left for bet, left in zip(ours.bets, ours.behind, strict=True))
        bounds = None
    assert ours.call().total - ours.bets[ours.actor] == theirs.checking_or_calling_amount
    if bounds:
        least = theirs.min_completion_betting_or_raising_to_amount
        assert bounds == (least, theirs.max_completion_betting_or_raising_to_amount)
    if bounds and roll < 0.3:
        total = chance.choice([*bounds, chance.randint(*map(int, bounds))])
        theirs.complete_bet_or_raise_to(int(total))
        return ours.raise_to(total)
    if ours.faces_bet and roll > 0.65:
        theirs.fold()
        return FOLD
    theirs.check_or_call()
    return ours.call()


@pytest.mark.parametrize("seed", range(4))
def test_random_hands_agree_with_pokerkit(seed):
    chance = random.Random(seed)
    warnings.filterwarnings("ignore", "A card being dealt")
    for _ in range(40):
        table, deck = random_table(chance), chance.sample([*Deck.STANDARD], 52)
        (theirs, seats), ours, moves = in_pokerkit(table), opening_state(table), []
        holes = {
            seat: deck[::-1][turn : 2 * len(seats) : len(seats)] for turn, seat in enumerate(seats)
        }
        deal(theirs, deck)
        while not ours.is_over:
            ours = ours if ours.waiting else ours.next_round()
            assert ours.actor == seats[theirs.actor_index]
            moves.append(Move(ours.round, ours.actor, random_action(chance, ours, theirs)))
            ours = ours.after(moves[-1].action)
            deal(theirs, deck)
        # pokerkit lets the last seat with chips check when nobody is left to bet against.
        while theirs.status:
            assert theirs.checking_or_calling_amount == 0
            theirs.check_or_call()
            deal(theirs, deck)
        board = [*Card.clean(theirs.get_board_cards(0))]
        strengths = {
            seat: len(ours.in_hand) > 1
            and StandardHighHand.from_game(holes[seat], board).entry.index
            for seat in ours.in_hand
        }
        outcome = settle(ours, strengths)
        final = [table.stacks[seat] + outcome.won[seat] for seat in seats]
        assert final == pytest.approx(theirs.stacks)
        assert set(outcome.knockouts) == {
            s for s, left in zip(seats, theirs.stacks, strict=True) if not left
        }
        assert Hand(table, tuple(moves)).final_state() == ours


def all_in(table):
    state = opening_state(table)
    while state.waiting:
        state = state.after(state.all_in() if state.raise_bounds() else state.call())
    return state


def test_a_short_big_blind_does_not_lower_the_price():
    state = opening_state(Table((20, 20, 0.25)))
    assert state.call() == Action(Kind.CALL, 1)
    assert state.raise_bounds() == (2, 20)


def test_a_small_blind_that_covers_the_big_blind_has_no_decision():
    state = opening_state(Table((20, 20, 0.25))).after(FOLD)
    assert state.is_over
    assert settle(state, [0, 0, 1]).won == (0, -0.25, 0.25)


def test_a_short_stack_posts_its_blind_before_the_big_blind_ante():
    table = Table((9, 9, 1.5), Blinds(0.5, 1, 0, 1))
    assert (table.posted("blind"), table.posted("dead")) == ((0, 0.5, 1), (0, 0, 0.5))
    assert [pot.chips for pot in side_pots(all_in(table))] == [3.5, 16]


@pytest.mark.parametrize(("short", "may_raise"), [(5.5, False), (7, True)])
def test_only_a_full_raise_reopens_the_betting(short, may_raise):
    state = opening_state(Table((50, short, 50)))
    state = state.after(state.raise_to(4))
    state = state.after(state.all_in())
    assert state.raise_bounds() == (short + 3, 50)
    state = state.after(state.call())
    assert (state.actor, state.raise_bounds() is not None) == (0, may_raise)


def test_a_straddle_acts_last_and_sets_the_least_raise():
    state = opening_state(Table((50, 50, 50, 50), extra_posts=(Post(0, "straddle", 2),)))
    assert (state.waiting, state.raise_bounds()) == ((1, 2, 3, 0), (4, 50))


def test_a_knockout_goes_to_the_winners_of_the_last_pot_that_the_loser_was_in():
    state = all_in(Table((5, 10, 30, 30)))
    assert settle(state, [9, 1, 2, 2]).knockouts == {1: (2, 3)}
    outcomes = Outcomes.of([settle(state, [1, 9, 2, 3])])
    assert outcomes.knockouts[0].tolist() == [[0] * 4, [1, 0, 0, 0], [0] * 4, [0, 0, 1, 0]]


def test_those_who_split_a_pot_share_its_knockout():
    outcomes = Outcomes.of([settle(all_in(Table((5, 30, 30))), [1, 2, 2])])
    assert outcomes.knockouts[0, :, 0].tolist() == [0, 0.5, 0.5]


def test_less_than_a_full_raise_is_legal_if_it_puts_every_opponent_all_in():
    state = heads_up_state((5, 30), 4, FLOP)
    state = state.after(state.raise_to(4))
    assert state.raise_bounds() == (8, 30)
    assert [state.is_legal(state.raise_to(total)) for total in (4.5, 5)] == [False, True]


def test_after_the_flop_the_seat_out_of_position_acts_first_in_every_round():
    state = heads_up_state((10, 30), 4, FLOP)
    state = state.after(state.raise_to(3))
    state = state.after(state.call()).next_round()
    assert (state.actor, state.pot, state.behind) == (0, 10, (7, 27))
    assert settle(state, [1, 0]).won == (7, -3)


@pytest.mark.parametrize(
    "move",
    [
        Move(0, 1, FOLD),
        Move(1, 0, FOLD),
        Move(0, 0, Action(Kind.RAISE, 1.5)),
        Move(0, 0, Action(Kind.RAISE, 21)),
        Move(0, 0, Action(Kind.CALL, 2)),
        Move(0, 0, Action(Kind.CHECK)),
    ],
)
def test_a_replay_refuses_an_illegal_move(move):
    with pytest.raises(IllegalActionError):
        Hand(Table((20, 20, 20)), (move,)).final_state()
