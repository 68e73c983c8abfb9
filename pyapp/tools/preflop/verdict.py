"""The answer at the top: what to do with the user's own cards, or else the range in focus."""

from collections.abc import Iterator

import numpy as np

from pyapp.cards.deck import symbols_of
from pyapp.cards.ranges import CLASSES
from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_text, rough_notice
from pyapp.forms.bounties import ask_for_mystery, lacking
from pyapp.forms.tournament import ask_players_left
from pyapp.games.grading import Grade
from pyapp.games.preflop import Result
from pyapp.games.preflop.cfr import LARGE_TREE_ACCURACY
from pyapp.panels.preflop_ranges import hand_shares, mix_words, played_share
from pyapp.panels.preflop_reasons import CHECKED_DOWN
from pyapp.panels.preflop_words import GRADES, faces_all_in, situation
from pyapp.tools.preflop.fields import TOURNAMENT
from pyapp.tools.preflop.place import Place, player_at
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.tree_fields import OPENS, SUITED
from pyapp.view.blocks import Button, Figure, Headline, Notice, edit, set_fields
from pyapp.words import Message, paragraph, say, styled

DEEP = 25
"""In big blinds, the stack past which all-in or fold is a poor model."""
RARE = 1e-5
LEAST_SHOWN = 0.0005
"""A smaller share is written as 0.0%."""
MOSTLY = 0.2
"""An action that sees a flop this often is shown with its equity there."""


def headline(place: Place) -> Headline:
    holding = place.analysis.holding
    if holding and place.is_own:
        return Headline(verdict(place, holding.hand), [*_own_figures(place, holding.hand)])
    sentence = say(
        "{seat}, {situation}: {actions} of hands.",
        seat=player_at(place.analysis, place.seat),
        situation=situation(place.node),
        actions=_action_shares(place),
    )
    return Headline(sentence, [*_range_figures(place)])


def _action_shares(place: Place) -> list[Message]:
    """How many hands take each action but the first. One that none take is left out."""
    shares = hand_shares(place.policy, place.node).tolist()
    offered = list(zip(place.node.actions, place.words, shares, strict=True))[1:]
    taken = [(action, words, share) for action, words, share in offered if share >= LEAST_SHOWN]
    return [
        # A size and a share side by side would read as one number.
        say("{does} with {share:percent1}", does=words.verb, share=share)
        if action.is_aggressive and not action.all_in
        else say("{does} {share:percent1}", does=words.verb, share=share)
        for action, words, share in taken or offered
    ]


def verdict(place: Place, hand: int) -> Message:
    """The action to take against the one played, or else against the next best.

    No action is called best unless it both earns most and is the one that the hand mostly takes.
    """
    evs, words, holding = place.evs[:, hand], place.words, place.analysis.holding
    cards = holding.cards if holding and place.is_held(hand) else ()
    name = symbols_of(cards) or CLASSES[hand]
    best, other = compared(place, hand)
    gain = place.unit.amount(float(evs.max() - evs[other]))
    good, bad = words[best].gerund, words[other].gerund
    loss = say("{hand}: {bad} loses {gain}.", hand=name, bad=bad, gain=gain)
    shares, error = place.strategy[:, hand], place.error(hand)
    mix, is_clear = mix_words(words, shares.tolist()), evs.max() - evs[other] > error
    played = place.played if other == place.taken and place.is_held(hand) else None
    if evs.max() - evs[best] > error:
        if played and played.grade is Grade.MISTAKE:
            return paragraph(loss, say("The solution plays: {mix}.", mix=mix))
        return say(
            "{hand} has no clear best action. The solution plays: {mix}.", hand=name, mix=mix
        )
    if not is_clear:
        return say(
            "{hand}: {good} and {bad} are worth about the same.", hand=name, good=good, bad=bad
        )
    parts = [
        say("{hand}: {good} gains {gain} over {bad}.", hand=name, good=good, gain=gain, bad=bad)
    ]
    if played and played.grade is not Grade.MISTAKE:
        parts.append(say("That is too close to call a mistake."))
    elif best == 0 or played:
        parts = [loss, say("{action} is best.", action=words[best].label)]
    if shares.argmax() != best:
        parts.append(say("The lock makes it play: {mix}.", mix=mix))
    return paragraph(*parts)


def compared(place: Place, hand: int) -> tuple[int, int]:
    best, ranked = place.best(hand), np.argsort(-place.evs[:, hand], kind="stable").tolist()
    played = [place.taken] if place.is_held(hand) and place.taken is not None else []
    return best, next(action for action in (*played, *ranked) if action != best)


def cautions(place: Place, focus: Focus) -> Iterator[Notice]:
    """Whatever weakens the verdict. It all follows from the fields, so a link shows it too."""
    analysis, scenario = place.analysis, place.analysis.scenario
    rules, table, solution = place.tree.rules, place.tree.table, place.policy
    whole_game = (
        [Button(say("Solve the whole game"), edit("preflop"))] if scenario.is_push_fold else []
    )
    if departure := scenario.played.departure:
        yield Notice(departure, "warning", offers=whole_game)
    if tournament := scenario.stakes.played_for:
        yield from ask_players_left(
            tournament, bool(scenario.played.steps or scenario.seating.shown)
        )
    lacks = lacking(scenario.seating.bounties) or focus.get("bounties")
    if lacks == "mystery" and tournament and not tournament.bounties:
        yield Notice(ask_for_mystery(), "warning", TOURNAMENT.bounty_from.name)
    elif (scenario.is_knockout or lacks) and not (tournament and tournament.bounties):
        missing = TOURNAMENT.bounties if tournament else TOURNAMENT.payouts
        text = (
            say("This is a knockout. Give the bounties, or they count for nothing.")
            if tournament
            else say("This is a knockout. Give the prizes, or its bounties count for nothing.")
        )
        yield Notice(text, "warning", missing.name)
    if analysis.is_final and solution.gap > scenario.accuracy:
        text = say("The solver stopped short, at a gap of {gap}.", gap=gap_text(solution.gap))
        yield Notice(text, "warning")
    elif analysis.is_final and solution.gap > LARGE_TREE_ACCURACY:
        yield rough_notice(solution.gap)
    if _had_no_decision(analysis):
        yield Notice(say("You had no decision in this hand. This is one that you might have had."))
    if rules.callers == 1 and table.seats - len(table.all_in_from_posting) > 2:
        offer = Button(say("Allow two callers"), set_fields(callers=""))
        yield Notice(say("Only one seat may call here, which can widen a push."), offers=[offer])
    yield from _about_this_spot(place, whole_game)


def _had_no_decision(analysis: Analysis) -> bool:
    steps = analysis.scenario.played.steps
    is_over = bool(steps) and not steps[-1][0].children[steps[-1][1]].actions
    return is_over and analysis.hero not in (None, *(node.actor for node, _ in steps))


def _about_this_spot(place: Place, whole_game: list[Button]) -> Iterator[Notice]:
    rules = place.tree.rules
    if place.policy.reach(place.node) < RARE:
        yield Notice(say("The solved ranges almost never lead here, so this is only a guide."))
    elif not place.evs.any():
        yield Notice(say("No hand changes this seat's prize, so any range is as good."))
    has_raise = any(action.is_aggressive and not action.all_in for action in rules.played)
    if rules.opens == () and not has_raise and (depth := effective_stack(place)) > DEEP:
        text = say("At {depth:,.0f} big blinds, smaller raises usually beat pushing.", depth=depth)
        if not place.analysis.scenario.played.steps:
            text = paragraph(text, say("If the stacks are not that deep, check the blinds."))
        raises = Button(SUITED, set_fields(**{OPENS.name: ""}))
        yield Notice(text, offers=whole_game or [raises])
    if rules.realisation == 1 and any(child.sees_flop for child in place.node.children[1:]):
        yield Notice(CHECKED_DOWN, field="realisation")


def effective_stack(place: Place) -> float:
    """The most that this decision can lose, in big blinds."""
    state, table = place.node.state, place.tree.table
    opponents = [seat for seat in state.in_hand if seat != place.seat]
    if faces_all_in(state) and state.price > table.blinds.big:
        opponents = [seat for seat in opponents if state.bets[seat] > table.blinds.big]
    most = max(table.stacks[seat] for seat in opponents)
    return min(table.stacks[place.seat], most) / table.blinds.big


def _own_figures(place: Place, hand: int) -> Iterator[Figure]:
    best, other = compared(place, hand)
    yield Figure(place.position, place.words[best].label, situation(place.node))
    if played := place.played:
        yield Figure(say("You played"), place.words[played.taken].label, GRADES[played.grade])
    odds = place.breakdown(hand, best or other)
    if odds.kept is not None and odds.lines[Result.FLOP].chance >= MOSTLY:
        kept = say("keeps {kept:percent0} of it", kept=odds.kept)
        yield Figure(say("Equity on the flop"), styled(odds.flop_equity, "percent1"), kept)
    elif odds.equity is not None:
        is_priced = odds.needed is not None and faces_all_in(place.node.state)
        needed = say("needs {needed:percent1}", needed=odds.needed) if is_priced else ""
        yield Figure(say("Equity at showdown"), styled(odds.equity, "percent1"), needed)


def _range_figures(place: Place) -> Iterator[Figure]:
    played = played_share(place.policy, place.node)
    locked = say("locked") if place.is_locked else ""
    yield Figure(say("Hands played"), styled(played, "percent1"), locked)
    if (for_chips := place.analysis.for_chips) and not place.is_locked:
        yield Figure(say("For chips"), styled(played_share(for_chips, place.node), "percent1"))
    yield Figure(say("Effective stack"), say("{depth:,.1f} BB", depth=effective_stack(place)))
