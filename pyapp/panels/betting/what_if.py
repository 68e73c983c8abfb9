"""Playing wrong on purpose: sliders that lock a frequency, and what the other player gains."""

from collections.abc import Iterator

import numpy as np

from pyapp.games.postflop.mistakes import largest_difference, other_evs
from pyapp.games.postflop.play import Play
from pyapp.panels.betting.locking import mean_mix
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import Solution
from pyapp.panels.betting.wording import PLAYERS, deed, difference_sentence, whereabouts
from pyapp.view import charts, colours
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Chart,
    Explanation,
    Group,
    Notice,
    Slider,
    edit,
    focus_on,
    set_fields,
)
from pyapp.words import Message, paragraph, say, styled

MOST_SLIDERS = 8
LEAST_DRIFT = 0.01
CHART_WORK = 500
"""Points times nodes. The chart is drawn with the view, which has to stay quick."""


def what_if(place: Place) -> Group:
    parts: list[Block] = []
    if len(place.node.actions) > 1:
        parts += [*_subjects(place), *_sliders(place)]
    else:
        parts.append(Notice(say("There is no choice to make here, so there is nothing to lock.")))
    parts += [*_counter(place.solution), *_unlocking(place)]
    if len(place.node.actions) > 1 and not place.solution.variant.has_grid:
        parts += _frequency_chart(place)
    return Group("what-if", say("What if they play wrong?"), parts)


def _whole_range(place: Place) -> bool:
    return place.solution.variant.has_grid and place.focus.get("drag") != "hand"


def _subjects(place: Place) -> Iterator[Block]:
    if place.solution.variant.has_grid:
        buttons = [
            Button(say("The whole range"), focus_on(drag=""), selected=_whole_range(place)),
            Button(place.kind, focus_on(drag="hand"), selected=not _whole_range(place)),
        ]
    else:
        names = place.hands.names
        buttons = [Button(name, focus_on(hand=name), selected=name == place.kind) for name in names]
    title = say("{where}: drag a frequency to lock it", where=whereabouts(place.node))
    yield Buttons("subject", title, buttons)


def _sliders(place: Place) -> Iterator[Block]:
    node, unlocked, whole = place.node, place.solution.unlocked, _whole_range(place)
    named, hands = place.chosen | whole, "" if whole else place.kind
    baseline = place.solution.baseline.at(node)
    mix, usual = mean_mix(place.spot, baseline, named), mean_mix(baseline, baseline, named)
    actual = place.spot.frequencies if whole else mix
    # Of two actions, one slider says it all.
    for action in place.commonest(MOST_SLIDERS) if len(mix) > 2 else [1]:
        name = node.actions[action]
        yield Slider(
            f"lock-{action}",
            _subject(place, name, whole),
            round(float(mix[action]), 4),
            0,
            1,
            0.01,
            _readout(mix[action], actual[action]),
            edit("lock", node=node.path, hands=hands, action=name, shown=place.kind),
            [_mark(float(usual[action]))] if unlocked else [],
        )


def _mark(usual: float) -> tuple[float, Message]:
    return usual, say("Without the lock: {share:percent}", share=usual)


def _readout(dragged: float, actual: float) -> Message:
    if abs(actual - dragged) > LEAST_DRIFT:
        return say(
            "{dragged:percent}, which becomes {actual:percent} as the earlier play adapts",
            dragged=dragged,
            actual=actual,
        )
    return styled(dragged, "percent")


def _subject(place: Place, action: str, whole: bool = False) -> Message:
    player, does = PLAYERS[place.node.player], deed(action)
    if whole:
        return say("How often {player} {does}", player=player, does=does)
    return say("How often {player} {does} with {hand}", player=player, does=does, hand=place.kind)


def _counter_sentences(play: Play, unlocked: Play) -> list[Message]:
    locked = {play.game.tree.nodes[index].player for index in play.game.locks}
    sentences = []
    for player in sorted(1 - player for player in locked):
        now, before = play.evs[player], unlocked.evs[player]
        sentences.append(
            say(
                "Against the lock, {player}'s best counter earns {now:money} instead of "
                "{before:money}, a change of {change:signed}.",
                player=PLAYERS[player],
                now=play.settled(now),
                before=play.settled(before),
                change=play.settled(now - before),
            )
        )
        doubt = 2 * (play.verdict.gap + unlocked.verdict.gap) * play.game.worths.pot[player]
        if play.settled(now - before) and abs(now - before) < doubt:
            sentences.append(say("That is too small for the solver's accuracy to be sure of."))
        elif difference := largest_difference(play, unlocked, player):
            sentences.append(difference_sentence(difference))
    return sentences


def _counter(solution: Solution) -> Iterator[Block]:
    if solution.unlocked:
        sentences = _counter_sentences(solution.play, solution.unlocked)
        yield Explanation(say("The best counter"), [paragraph(*sentences)])


def _unlocking(place: Place) -> Iterator[Block]:
    play, unlocked = place.solution.play, place.solution.unlocked
    if not play.game.locks:
        return
    buttons = []
    difference = unlocked and largest_difference(play, unlocked, 1 - place.node.player)
    if place.node.index in play.game.locks:
        if difference:
            command = focus_on(node=difference.node.path, hand="")
            buttons.append(Button(say("Go to the counter"), command))
        if len(play.game.locks) > 1:
            buttons.append(
                Button(say("Unlock this decision"), edit("unlock", node=place.node.path))
            )
    else:
        locked = place.tree.nodes[min(play.game.locks)]
        buttons.append(Button(say("Go to the lock"), focus_on(node=locked.path, hand="")))
    yield Buttons("unlock", "", [*buttons, Button(say("Unlock everything"), set_fields(lock=""))])


def _frequency_chart(place: Place) -> Iterator[Block]:
    spot, hand = place.spot, int(place.chosen.argmax())
    steps = min(CHART_WORK // len(place.tree.nodes), 20)
    if not steps:
        return
    action = _charted_action(place, hand)
    now = float(spot.shares[action, hand])
    usual = place.solution.baseline.at(place.node)
    shares = sorted(
        {now, float(usual.shares[action, hand]), *np.linspace(0, 1, steps + 1).tolist()}
    )
    unanswered, answered = other_evs(spot, hand, action, shares)
    other = 1 - place.node.player
    traces = [
        charts.line(say("With the best counter"), shares, answered, colours.PLAYERS[other]),
        charts.line(say("Playing as shown"), shares, unanswered, colours.GREY, dash="dash"),
    ]
    x = charts.axis(_subject(place, place.node.actions[action]), ".0%")
    y = charts.axis(say("{player}'s EV", player=PLAYERS[other]), ",.4~r")
    yield Chart(
        "frequency-chart",
        say("EV against that frequency"),
        charts.figure(traces, x, y, shapes=[charts.upright(now)]),
        say(
            "Only this one decision changes. Where the solid line is lowest, it is hardest to beat."
        ),
    )


def _charted_action(place: Place, hand: int) -> int:
    """The action that was last dragged, or else the hand's usual way of playing on."""
    asked = place.focus.get("action", "")
    if asked in place.node.actions:
        return place.node.actions.index(asked)
    return 1 + int(place.spot.shares[1:, hand].argmax())
