"""The headline for a later decision or card that the user has walked to."""

from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import PLAYERS
from pyapp.view.blocks import Figure
from pyapp.words import Message, say, styled

STREETS = {3: say("on the flop"), 4: say("on the turn"), 5: say("on the river")}
"""By the cards on the board."""


def has_walked(place: Place) -> bool:
    return bool(place.has_grid and place.focus.get("node") and place.line)


def sentence_here(place: Place, given: Message) -> Message:
    node, cards = place.node, len(place.analysis.game.board)
    if place.reached.after_card:
        pot = round(place.reached.pot, 2)
        if cards == 3:
            return say("The turn is next, with {pot} in the pot.", pot=pot)
        return say("The river is next, with {pot} in the pot.", pot=pot)
    if not place.policy.presence(node).any():
        return say("{given}, the hand never gets here.", given=given)
    shares = place.policy.frequencies(node).tolist()
    who = {"given": given, "player": PLAYERS[node.player], "street": STREETS[cards]}
    if len(shares) == 1:
        return say("{given}, {player} can only check {street}.", **who)
    if not node.faces_bet:
        return say(
            "{given}, {player} bets {bets:percent0} of the time {street}.",
            **who,
            bets=sum(shares[1:]),
        )
    answers = {"folds": shares[0], "calls": shares[1]}
    if len(shares) == 2:
        return say(
            "{given}, {player} folds {folds:percent0} and calls {calls:percent0} {street}.",
            **who,
            **answers,
        )
    return say(
        "{given}, {player} folds {folds:percent0}, calls {calls:percent0} and raises "
        "{raises:percent0} {street}.",
        **who,
        **answers,
        raises=sum(shares[2:]),
    )


def figures_here(place: Place) -> list[Figure]:
    """Each range's EV over giving up here, as a hand's is, and how often the line is played."""
    analysis, node = place.analysis, place.reached if place.reached.after_card else place.node
    figures = []
    for player, side in enumerate(analysis.evaluation.sides):
        if side.reach[node.index] @ side.mass[node.index]:
            # A bet that waits for its answer is in the pot already.
            has_bet = node.actions and node.faces_bet and player != node.player
            staked = place.tree.children(node)[1] if has_bet else node
            giving_up = float(analysis.game.payoffs(staked)[player, 2])
            ev = analysis.stakes.ev(player, side.mean(side.value, node.index), giving_up)
            label = say("{player}'s EV", player=PLAYERS[player])
            shown = styled(float(analysis.settled(ev)), "money")
            figures.append(Figure(label, shown, say("from here")))
    chance = analysis.reach(node)
    for earlier, reached in place.rounds[:-1]:
        chance *= earlier.reach(reached)
    return [*figures, Figure(say("This line"), styled(chance, "percent"), say("of the time"))]
