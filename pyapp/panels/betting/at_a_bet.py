"""The textbook numbers of the bet in focus, beside what the solution does."""

from collections.abc import Iterator

from pyapp.arrays import Floats
from pyapp.games.postflop.studies.bet import BLUFF_EQUITY, BetStudy, study_bet
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.place import Place, classes_of
from pyapp.panels.betting.wording import PLAYERS, action_verb, whereabouts
from pyapp.poker.state import RIVER
from pyapp.view.blocks import Block, Column, Explanation, Formula, Group, Notice, Table
from pyapp.words import Message, Text, say

MOST_NAMED = 4


def at_a_bet(place: Place) -> Iterator[Block]:
    faced = _bet_in_focus(place)
    if faced is None:
        yield Notice(say("Nobody can bet from here."))
        return
    study = study_bet(place.analysis, faced)
    title = say(
        "{where}, when {player} {does}",
        where=whereabouts(place.tree.nodes[faced.parent]),
        player=PLAYERS[1 - faced.player],
        does=action_verb(faced.line[-1]),
    )
    parts: list[Block] = [
        _table(place, faced, study),
        Explanation("", [*_arithmetic(place, faced, study)]),
        Explanation(say("Who is indifferent"), [*_indifference(place, faced, study)]),
    ]
    yield Group("bet", title, parts)


def _bet_in_focus(place: Place) -> Node | None:
    """The bet being faced, or else the commonest first bet from here on."""
    node, tree = place.node, place.tree
    if node.faces_bet:
        return node
    checked = tree.children(node)[0]
    openers = [node, checked] if node.player == 0 else [node]
    bets = [child for opener in openers for child in tree.children(opener)[1:]]
    return max(bets, key=lambda child: place.analysis.chances[child.index], default=None)


def _table(place: Place, faced: Node, study: BetStudy) -> Table:
    names = [
        say("Pot odds: equity needed to call"),
        say("Share of bluffs in the bet"),
        say("How often a bluff must work"),
        say("Minimum defence frequency"),
    ]
    actual = [study.marginal_equity, study.bluff_share, study.folds, 1 - study.folds]
    columns = [
        Column(say("Measure"), names),
        Column(say("Theory"), _theory(study), "percent"),
        Column(say("Solution"), actual, "percent"),
    ]
    if place.for_chips:
        usual = _theory(study_bet(place.for_chips, faced))
        columns.append(Column(say("Theory for chips"), usual, "percent"))
    caption = say(
        "The solution's figures are the equity of {caller}'s marginal calls, the bets with under "
        "{bluff:percent} equity when called, and how often {caller} folds and goes on. Theory "
        "takes every bet to be the nuts or a pure bluff.",
        caller=PLAYERS[faced.player],
        bluff=BLUFF_EQUITY,
    )
    return Table("odds", "", columns, caption)


def _theory(study: BetStudy) -> list[float]:
    return [study.pot_odds, study.pot_odds, study.must_work, 1 - study.must_work]


def _indifference(place: Place, faced: Node, study: BetStudy) -> Iterator[Message]:
    caller, bettor = PLAYERS[faced.player], PLAYERS[1 - faced.player]
    if not place.analysis.chances[faced.index]:
        yield say("This bet never comes up, so nobody is put to a choice.")
        return
    if study.torn_callers.any() and not study.bluff_share:
        yield say(
            "{caller}, holding {hands}, does as well by calling as by folding.",
            caller=caller,
            hands=_named(place, faced.player, study.torn_callers),
        )
    elif study.torn_callers.any():
        yield say(
            "{bettor} bluffs just enough that {caller}, holding {hands}, does as well by calling "
            "as by folding.",
            bettor=bettor,
            caller=caller,
            hands=_named(place, faced.player, study.torn_callers),
        )
    if study.torn_bluffers.any():
        yield say(
            "{caller} defends just enough that {bettor}, holding {hands}, does as well by bluffing "
            "as by giving up.",
            bettor=bettor,
            caller=caller,
            hands=_named(place, 1 - faced.player, study.torn_bluffers),
        )
    elif not study.torn_callers.any():
        yield say(
            "Nobody is: no unlocked hand mixes a call with a fold, or a bluff with giving up."
        )


def _named(place: Place, player: int, weights: Floats) -> Message:
    classes = classes_of(place.analysis.game.matchup.hands[player], place.analysis.game.board)
    names = [*map(classes.label, classes.heaviest(weights))]
    if len(names) > MOST_NAMED:
        return say("{hands} and others", hands=names[:MOST_NAMED])
    return say("{parts}", parts=names)


def _arithmetic(place: Place, faced: Node, study: BetStudy) -> Iterator[Text | Formula]:
    if faced.round < RIVER and min(faced.state.behind):
        yield say("The theory leaves out the betting on later streets.")
    if not place.analysis.game.stakes.is_linear:
        yield say("The theory counts what the chips won and lost are worth, not the chips.")
        return
    if place.analysis.game.rules.rake:
        yield say("The theory counts what is left of each pot after the rake.")
        return
    owed, total = sorted(faced.state.bets)
    before = place.tree.nodes[faced.parent]
    risk, reward = total - min(before.state.bets), before.pot
    yield Formula(
        say(
            "Pot odds: {call} ÷ ({pot} + {call}) = {odds:percent}",
            call=total - owed,
            pot=faced.pot,
            odds=study.pot_odds,
        )
    )
    yield Formula(
        say(
            "A bluff must work: {risk} ÷ ({pot} + {risk}) = {share:percent}",
            risk=risk,
            pot=reward,
            share=study.must_work,
        )
    )
    yield Formula(
        say(
            "Minimum defence: 100% − {share:percent} = {rest:percent}",
            share=study.must_work,
            rest=1 - study.must_work,
        )
    )
