"""The strategy by class of Omaha hand, the verdict in words, and the user's own hand."""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import symbols_of
from pyapp.games.grading import MIXED, Grade, grades
from pyapp.games.policy import Policy
from pyapp.games.postflop.analysis import ratio
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.hand_tables import share_columns, strategy_table
from pyapp.panels.betting.omaha.classes import omaha_classes, ways_on
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.played import margins_at
from pyapp.panels.betting.wording import PLAYERS, action_colours, action_label, action_verb
from pyapp.panels.preflop_words import GRADES
from pyapp.view.blocks import Block, Column, Notice, Table
from pyapp.view.choices import choices, chosen_in
from pyapp.words import Message, Text, paragraph, say

ROWS = 11
HANDS_SHOWN = 4
LEAST_NAMED = 0.04
"""The verdict names no class that is a smaller share of the range."""
LEAST_DIFFERENCE = 0.1


def class_blocks(place: Place) -> list[Block]:
    ways = ways_on(place.analysis.game.board)
    switch = choices("show", "", "by", ways, chosen_in(place.focus, "by", ways), clears=["hand"])
    return [switch, class_table(place, place.policy, "grid", "")]


def class_table(place: Place, policy: Policy[Node], id: str, title: Text) -> Table:
    classes, present = place.classes, policy.presence(place.node)
    weights = present if present.any() else place.standing
    totals = classes.totals(weights)
    rows = np.flatnonzero(totals)
    names = [classes.names[row] for row in rows]
    shares = np.array([_means(place, weights, own) for own in policy.strategy(place.node)])
    columns = [
        Column(
            say("{player}'s strategy", player=PLAYERS[place.node.player]),
            [*map(classes.label, names)],
        ),
        Column(say("Share"), totals[rows] / totals.sum(), "percent1", minor=len(shares) > 2),
        *share_columns(place, shares[:, rows], style="percent0"),
    ]
    if len(shares) > 1:
        gains = place.analysis.settled(_means(place, weights, _gains(policy, place.node))[rows])
        label = say("Over folding") if place.node.faces_bet else say("Bet gains")
        columns.insert(2, Column(label, gains, "signed", minor=True))
    highlight = names.index(place.hand) if place.hand in names else None
    return Table(id, title, columns, "", highlight, ("hand", names), ROWS)


def hand_blocks(place: Place) -> Iterator[Block]:
    """The user's hand, or else the hands of the class in focus."""
    own, row = place.solution.setup.own_hand, place.own_row
    if row is not None and not place.focus.get("hand"):
        yield _own_table(place, row)
    else:
        title = place.classes.label(place.hand)
        yield strategy_table(place, place.analysis, "strategy", title, place.chosen, HANDS_SHOWN)
    if not own:
        yield Notice(say("Type any hand for its verdict."), field="hand")
    elif row is None:
        text = say(
            "{player} cannot hold {hand} here.",
            player=PLAYERS[place.node.player],
            hand=symbols_of(own),
        )
        yield Notice(text, field="hand")


def verdict(place: Place) -> Message | None:
    """What the user's hand does at the decision on show, or else which hands do what."""
    node = place.node
    if place.reached.after_card or len(node.actions) < 2 or not place.policy.presence(node).any():
        return None
    row = place.own_row
    if row is not None and np.isfinite(place.policy.action_ev(node)[:, row]).all():
        return _own_verdict(place, row)
    weights, passes = place.standing, place.policy.strategy(node)[0]
    does = passes if node.faces_bet else 1 - passes
    overall = say(
        "{player} {does} {share:percent0} of the time.",
        player=PLAYERS[node.player],
        does=action_verb(node.actions[0]) if node.faces_bet else say("bets"),
        share=does @ weights / weights.sum(),
    )
    is_common = place.classes.totals(weights) >= LEAST_NAMED * weights.sum()
    if is_common.sum() < 2:
        return overall
    means, labels = np.where(is_common, _means(place, weights, does), np.nan), place.classes.labels
    most, least = int(np.nanargmax(means)), int(np.nanargmin(means))
    if means[most] - means[least] >= LEAST_DIFFERENCE:
        contrast = say(
            "Most with “{most}” ({high:percent0}), and least with “{least}” ({low:percent0}).",
            most=labels[most],
            high=means[most],
            least=labels[least],
            low=means[least],
        )
        return paragraph(overall, contrast)
    if passes @ weights > LEAST_DIFFERENCE * weights.sum():
        return overall
    gains = np.where(is_common, _means(place, weights, _gains(place.policy, node)), np.nan)
    most, least = int(np.nanargmax(gains)), int(np.nanargmin(gains))
    contrast = say(
        "Of the common hands, “{most}” gains most ({high:signed}), and “{least}” least"
        " ({low:signed}).",
        most=labels[most],
        high=gains[most],
        least=labels[least],
        low=gains[least],
    )
    return paragraph(overall, contrast)


def _own_verdict(place: Place, row: int) -> Message:
    node, shares = place.node, place.policy.strategy(place.node)[:, row]
    usual, hand = int(shares.argmax()), symbols_of(place.hands.cards[row].tolist())
    who = {"hand": hand, "player": PLAYERS[node.player], "does": action_verb(node.actions[usual])}
    if shares[usual] > 1 - MIXED:
        sentence = say("With {hand}, {player} {does}.", **who)
    else:
        sentence = say(
            "With {hand}, {player} {does} {share:percent0} of the time.", **who, share=shares[usual]
        )
    if place.policy.range(node)[row] > MIXED * place.hands.weights[row]:
        return sentence
    return paragraph(sentence, say("It seldom gets here, as it plays otherwise before."))


def _own_table(place: Place, row: int) -> Table:
    node, analysis = place.node, place.analysis
    shares, evs = analysis.strategy(node)[:, row], analysis.action_ev(node)[:, row]
    mix = shares * ~analysis.locked(node)[row]
    classes = omaha_classes(place.hands, analysis.game.board, "")
    graded = grades(np.nan_to_num(evs), mix, margins_at(place)[:, row]).tolist()
    columns = [
        Column(say("Action"), [*map(action_label, node.actions)], colours=action_colours(node)),
        Column(say("How often"), shares, "percent0"),
        Column("EV", analysis.settled(evs), "money"),
        Column(say("Verdict"), [GRADES[Grade(grade)] for grade in graded]),
    ]
    caption = paragraph(
        say("It counts under: {kinds}.", kinds=[classes.labels[classes.of_hand[row]]]),
        say("It has {equity:percent} equity here.", equity=place.equities[row]),
    )
    return Table("own-hand", symbols_of(place.hands.cards[row].tolist()), columns, caption)


def _gains(policy: Policy[Node], node: Node) -> Floats:
    """What the best way of playing on gains over the first action, a check or a fold."""
    evs = np.nan_to_num(policy.action_ev(node))
    gains: Floats = evs[1:].max(axis=0) - evs[0]
    return gains


def _means(place: Place, weights: Floats, values: Floats) -> Floats:
    return ratio(place.classes.totals(values * weights), place.classes.totals(weights))
