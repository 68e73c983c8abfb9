"""Playing wrong on purpose: sliders that lock a frequency, and what the other player gains."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from pyapp.cards.kinds import kinds_of
from pyapp.games.postflop.analysis import Analysis
from pyapp.games.postflop.studies.mistakes import best_adjustment, largest_difference
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.lock_edits import asked_strategy, mean_mix
from pyapp.panels.betting.place import Place, classes_of
from pyapp.panels.betting.wording import (
    KINDS,
    PLAYERS,
    action_label,
    action_verb,
    difference_sentence,
    whereabouts,
)
from pyapp.poker.actions import Action
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Explanation,
    Group,
    Notice,
    Slider,
    edit,
    jump_to,
    pick_range,
    set_fields,
)
from pyapp.view.choices import choices
from pyapp.words import Message, Text, paragraph, say, styled

MOST_SLIDERS = 8
LEAST_DRIFT = 0.01


def what_if(place: Place, more: Callable[[Place], Iterable[Block]]) -> Iterator[Block]:
    parts: list[Block] = []
    has_choice = len(place.node.actions) > 1 and place.chosen.any()
    if has_choice:
        parts += [_subjects(place), *_sliders(place), *_own_ranges(place)]
    else:
        parts.append(Notice(say("There is no choice to make here, so there is nothing to lock.")))
    parts += [*_counter(place), *_unlocking(place), *more(place)]
    yield Group("what-if", "", parts)


def _whole_range(place: Place) -> bool:
    """That lock names single hands, which in Omaha would hold for one sample alone."""
    return place.has_grid and not place.hands.is_omaha and place.focus.get("drag") != "hand"


def _subjects(place: Place) -> Buttons:
    title = say("{where}: drag a frequency to lock it", where=whereabouts(place.node))
    classes = place.classes
    if place.hands.is_omaha:
        held = classes.heaviest(place.live)
        labels = {name: classes.label(name) for name in classes.names if name in held}
        return choices("subject", title, "hand", labels, place.hand, "menu")
    if place.has_grid:
        labels = {"": say("The whole range"), "hand": place.hand}
        return choices(
            "subject", title, "drag", labels, "" if _whole_range(place) else "hand", "row"
        )
    labels = {name: name for name in place.hands.names}
    return choices("subject", title, "hand", labels, place.hand, "row")


def _sliders(place: Place) -> Iterator[Block]:
    node, unlocked, whole = place.node, place.unlocked, _whole_range(place)
    named, hands = place.live if whole else place.chosen, "" if whole else place.hand
    mix = mean_mix(place, asked_strategy(place), named)
    usual = mean_mix(place, place.baseline.strategy(node), named)
    actual = place.policy.frequencies(node) if whole and not place.solution.is_behind else mix
    # Of two actions, one slider says it all.
    for action in place.commonest(MOST_SLIDERS) if len(mix) > 2 else [1]:
        path, name, before = place.analysis.path_to(node), node.names[action], float(usual[action])
        yield Slider(
            f"lock-{action}",
            subject(place, node.actions[action], whole),
            round(float(mix[action]), 4),
            0,
            1,
            0.01,
            _readout(mix[action], actual[action]),
            edit("lock", node=path, hands=hands, action=name, shown=place.hand),
            [(before, say("Without the lock: {share:percent}", share=before))] if unlocked else [],
        )


def _own_ranges(place: Place) -> Iterator[Block]:
    if not place.hands.cards.size:
        return
    node, buttons = place.node, []
    for action, name in zip(node.actions, node.names, strict=True):
        command = pick_range(
            say("{seat}: {action}", seat=PLAYERS[node.player], action=action_label(action)),
            edit("lock-range", node=place.analysis.path_to(node), action=name),
            game="omaha" if place.hands.is_omaha else "holdem",
        )
        buttons.append(Button(action_label(action), command))
    yield Buttons("lock-range", say("Or lock one of your ranges to an action"), buttons)


def _readout(dragged: float, actual: float) -> Message:
    if abs(actual - dragged) > LEAST_DRIFT:
        return say(
            "{dragged:percent}, which becomes {actual:percent} as the earlier play adapts",
            dragged=dragged,
            actual=actual,
        )
    return styled(dragged, "percent")


def subject(place: Place, action: Action, whole: bool = False) -> Message:
    player, does = PLAYERS[place.node.player], action_verb(action)
    if whole:
        return say("How often {player} {does}", player=player, does=does)
    hand = place.classes.label(place.hand)
    return say("How often {player} {does} with {hand}", player=player, does=does, hand=hand)


def _counter(place: Place) -> Iterator[Block]:
    """The EVs are those of the round on show if it has a lock, and else of the whole hand."""
    locks, solution = place.analysis.game.locks, place.solution
    if solution.is_behind:
        yield Notice(say("The figures are from before this change, which is not solved yet."))
    if solution.is_behind or not solution.unlocked:
        return
    here = {node.player for node in place.tree.decisions if place.analysis.game.lock_at(node)}
    now, before = (
        (place.analysis, place.baseline)
        if here
        else (solution.analysis, solution.unlocked.analysis)
    )
    locked = here or {node.player for _, node in locks}
    sentences = [
        sentence
        for player in sorted(1 - player for player in locked)
        for sentence in _counter_sentences(now, before, player)
    ]
    yield Explanation(say("The best counter"), [paragraph(*sentences)])


def _counter_sentences(now: Analysis, before: Analysis, player: int) -> Iterator[Message]:
    evs = now.evs[player], before.evs[player]
    earned, usual, change = now.settled(np.array([*evs, evs[0] - evs[1]])).tolist()
    yield say(
        "Against the lock, {player}'s best counter earns {now:money} instead of "
        "{before:money}, a change of {change:signed}.",
        player=PLAYERS[player],
        now=earned,
        before=usual,
        change=change,
    )
    doubt = 2 * (now.gap + before.gap) * now.game.pot_worths[player]
    if change and abs(change) < doubt:
        yield say("That is too small for the solver's accuracy to be sure of.")
        return
    if change and (adjustment := _adjustment(now, before, player)):
        yield adjustment[1]
    if difference := largest_difference(now, before, player):
        yield difference_sentence(difference)


def _adjustment(now: Analysis, before: Analysis, player: int) -> tuple[Node, Message] | None:
    """The rank or kind of hand whose change of play gains the most."""
    hands = now.game.matchup.hands[player]
    names: Sequence[Text] = hands.names
    members = np.eye(len(hands), dtype=bool) if not now.game.board else None
    if hands.is_omaha:
        classes = classes_of(hands, now.game.board)
        names, members = classes.labels, np.arange(len(classes.names))[:, None] == classes.of_hand
    elif members is None:
        kinds = kinds_of(hands.cards, now.game.board)
        names, members = [KINDS[kind] for kind in kinds], np.array([*kinds.values()])
    if (found := best_adjustment(now, before, player, members)) is None:
        return None
    difference, node = found[0], found[0].node
    sentence = say(
        "{where}, with {hands}, {player} {does}: {now:percent0} of the time, "
        "not {before:percent0}.",
        where=whereabouts(node),
        hands=names[found[1]] if not now.game.board else say("“{kind}”", kind=names[found[1]]),
        player=PLAYERS[player],
        does=action_verb(node.actions[difference.action]),
        now=difference.now,
        before=difference.before,
    )
    return node, sentence


def _unlocking(place: Place) -> Iterator[Block]:
    analysis, locks, buttons = place.analysis, place.solution.locks, []
    if not locks:
        return
    locked = [node for node in place.tree.decisions if (analysis.game.board, node) in locks]
    if place.node in locked:
        counter = place.unlocked and _adjustment(analysis, place.unlocked, 1 - place.node.player)
        if counter and not place.solution.is_behind:
            command = jump_to("trail", node=analysis.path_to(counter[0]), hand="", kind="")
            buttons.append(Button(say("Go to the counter"), command))
        if len(locks) > 1:
            command = edit("unlock", node=analysis.path_to(place.node))
            buttons.append(Button(say("Unlock this decision"), command))
    elif locked:
        command = jump_to("trail", node=analysis.path_to(locked[0]), hand="", kind="")
        buttons.append(Button(say("Go to the lock"), command))
    yield Buttons("unlock", "", [*buttons, Button(say("Unlock everything"), set_fields(lock=""))])
