"""Why a hand plays as it does before the flop, in sentences."""

from collections.abc import Iterator

from pyapp.cards.preflop import matchups
from pyapp.games.preflop import Breakdown, Node, PreflopPolicy, Result
from pyapp.panels.preflop_words import faces_all_in, words_at
from pyapp.poker.actions import FOLD
from pyapp.poker.pots import pot_odds
from pyapp.poker.state import State
from pyapp.words import Message, say

ALWAYS = 0.9995
CHECKED_DOWN = say("A pot that sees a flop is checked down here, which flatters calling.")


def reasons(policy: PreflopPolicy, node: Node, hand: int) -> list[Message]:
    """About the best way of playing on, even if folding is better still."""
    action = 1 + int(policy.action_ev(node)[1:, hand].argmax())
    if odds := policy.breakdown(node, hand, action):
        return [*_from_endings(policy, node, action, odds)]
    return [*_from_ranges(policy, node, hand, action)]


def _from_endings(
    policy: PreflopPolicy, node: Node, action: int, odds: Breakdown
) -> Iterator[Message]:
    if uncalled := odds.lines.get(Result.UNCALLED):
        yield _everyone_folds(node, action, uncalled.chance)
    yield from equity_sentences(node.state, odds)
    if policy.stakes.played_for and policy.stakes.played_for.bounties:
        yield say(
            "Bounties make up {gained:signed} of the difference from folding.",
            gained=odds.bounty_gain,
        )
    if policy.tree.rules.realisation == 1 and node.children[action].sees_flop:
        yield CHECKED_DOWN


def _from_ranges(policy: PreflopPolicy, node: Node, hand: int, action: int) -> Iterator[Message]:
    state = node.state
    if node.actions[0] == FOLD:
        share = 1 - float(policy.frequencies(node)[0])
        yield say("Of the hands that get here, {share:percent0} play on.", share=share)
    following, chance = node.children[action], 1.0
    while following.actions[:1] == (FOLD,):
        chance *= float(policy.frequencies(following)[0])
        following = following.children[0]
    if len(following.state.in_hand) == 1:
        yield _everyone_folds(node, action, chance)
    for seat in node.entered:
        if seat != node.seat and seat in state.in_hand:
            met = matchups().meetings[hand] * policy.range_of(seat, node)
            if met.any():
                yield say(
                    "It has {equity:percent1} equity against {seat}'s range.",
                    equity=float(matchups().equity[hand] @ met / met.sum()),
                    seat=state.table.positions[seat],
                )
    if node.entered and state.faces_bet:
        yield say("The pot odds ask for {needed:percent1}.", needed=pot_odds(state))


def _everyone_folds(node: Node, action: int, chance: float) -> Message:
    return say(
        "After {action}, everyone folds {chance:percent0} of the time.",
        action=words_at(node)[action].gerund,
        chance=chance,
    )


def equity_sentences(state: State, odds: Breakdown) -> Iterator[Message]:
    if odds.equity is None:
        yield say("It never reaches a showdown.")
    elif odds.kept is not None:
        if (seen := odds.lines[Result.FLOP].chance) < ALWAYS:
            yield say("It sees a flop with chips behind {seen:percent1} of the time.", seen=seen)
        yield say(
            "It takes {equity:percent1} equity to the flop, and keeps {kept:percent0} of that "
            "through the betting.",
            equity=odds.flop_equity,
            kept=odds.kept,
        )
    elif not faces_all_in(state):
        ends_early = (Result.UNCALLED, Result.FOLDS)
        yield say(
            "It reaches a showdown {shown:percent1} of the time, with {equity:percent1} equity.",
            shown=sum(
                line.chance for result, line in odds.lines.items() if result not in ends_early
            ),
            equity=odds.equity,
        )
    else:
        yield say("It holds {equity:percent1} equity at the showdown.", equity=odds.equity)
        yield _needed(odds.needed)


def _needed(needed: float | None) -> Message:
    if needed is None:
        return say("Winning and losing are worth the same here.")
    if needed <= 0:
        return say("It needs none, since even losing is no worse than folding.")
    if needed > 1:
        return say("No equity is enough, since folding is worth more than winning.")
    return say("It needs {needed:percent1} to call.", needed=needed)
