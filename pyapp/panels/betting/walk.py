"""The workspace: the way here, the actions or cards on offer, and what each hand does."""

from collections.abc import Iterator
from itertools import pairwise

from pyapp.cards.deck import NAMES, SYMBOLS, cards_named
from pyapp.games.postflop.subgame import is_rare_action
from pyapp.panels.action_words import ROUNDS
from pyapp.panels.betting.hand_tables import chosen_hand, ev_table, strategy_table
from pyapp.panels.betting.next_card import card_grids, card_table, player_switch
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.quizzing import can_quiz
from pyapp.panels.betting.ranges import hand_grids
from pyapp.panels.betting.wording import (
    NEVER_REACHED,
    PLAYERS,
    action_colours,
    action_label,
    pot_and_stack,
)
from pyapp.panels.quiz import quiz_button
from pyapp.poker.state import RIVER
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    CardGroup,
    CardRow,
    Notice,
    Workspace,
    focus_on,
)
from pyapp.words import Message, Text, say, styled

MOST_IN_A_ROW = 6
RARE = 0.005


def workspace(place: Place) -> Workspace:
    path = [_trail(place)]
    if card := place.awaited_card:
        waiting = say(
            "The turn {card} is yet to be solved, from the ranges that reach it.",
            card=SYMBOLS[NAMES.index(card)],
        )
        return Workspace(path, [_board(place), Notice(waiting)])
    if place.reached.after_card:
        table: list[Block] = [_board(place), player_switch(place)]
        return Workspace(path, table, [*card_grids(place)], [*card_table(place)])
    scene = [_actions(place), *_notices(place)]
    offers = [Buttons("offers", "", [quiz_button()])] if can_quiz(place) else []
    if place.hands.is_omaha:
        from pyapp.panels.betting.omaha.strategy import class_blocks, hand_blocks

        hand = [*hand_blocks(place), *offers]
        return Workspace(path, [_board(place), *scene], class_blocks(place), hand)
    if place.has_grid:
        detail: list[Block] = [chosen_hand(place), *offers]
        return Workspace(path, [_board(place), *scene], [*hand_grids(place)], detail)
    hands = place.live
    title = say("{player}'s strategy", player=PLAYERS[place.node.player])
    strategy = strategy_table(place, place.analysis, "strategy", title, hands)
    return Workspace(path, scene, [strategy], [ev_table(place, "action-ev", hands), *offers])


def _trail(place: Place) -> Buttons:
    steps: list[tuple[Text, str]] = []
    for analysis, reached in place.rounds:
        way = analysis.tree.way_to(reached)
        start = SYMBOLS[NAMES.index(analysis.line[-1])] if analysis.line else _first_street(place)
        # An empty focus would lead to the field's `line`.
        steps.append((start, analysis.path_to(way[0]) or "start" * bool(place.solution.listing[0])))
        for before, node in pairwise(way):
            action, player = action_label(node.line[-1]), PLAYERS[before.player]
            if node.kind != "ending":
                label = say("{player}: {action}", player=player, action=action)
                steps.append((label, analysis.path_to(node)))
    buttons = [
        Button(label, focus_on(node=path, hand=""), selected=path == steps[-1][1])
        for label, path in steps
    ]
    return Buttons("trail", "", buttons, "trail")


def _first_street(place: Place) -> Message:
    board = place.solution.analysis.game.board
    return ROUNDS[len(board) - 2] if board else say("Start")


def _board(place: Place) -> CardRow:
    node = place.reached if place.reached.after_card else place.node
    board = place.analysis.game.board + cards_named(place.awaited_card or "")
    return CardRow("board", [CardGroup("", board, pot_and_stack(node), slots=5)])


def _actions(place: Place) -> Buttons:
    node = place.node
    details = [
        styled(frequency, "percent") for frequency in place.policy.frequencies(node).tolist()
    ]
    if place.for_chips:
        details = [
            say("{now} (for chips {before:percent})", now=now, before=before)
            for now, before in zip(details, place.for_chips.frequencies(node), strict=True)
        ]
    buttons = []
    for child, detail, colour in zip(
        place.tree.children(node), details, action_colours(node), strict=True
    ):
        path = place.analysis.path_to(child)
        command = focus_on(node=path) if child.kind == "ending" else focus_on(node=path, hand="")
        action = child.line[-1]
        is_shove = place.has_grid and action.is_aggressive and action.all_in
        label = say("All-in {amount}", amount=action.total) if is_shove else action_label(action)
        buttons.append(Button(label, command, detail, colour, selected=child is place.reached))
    is_short = len(buttons) <= MOST_IN_A_ROW
    return Buttons("actions", _to_act(place), buttons, "actions" if is_short else "menu")


def _to_act(place: Place) -> Message:
    node, streets = place.node, len(place.solution.setup.rules.rounds)
    if place.has_grid:
        return say("{player} to act", player=PLAYERS[node.player])
    title = say("{player} to act, with a pot of {pot}", player=PLAYERS[node.player], pot=node.pot)
    if streets == 1:
        return title
    street = streets - RIVER + node.round
    return say("Street {street} of {streets}: {rest}", street=street, streets=streets, rest=title)


def _notices(place: Place) -> Iterator[Block]:
    is_rare = any(
        is_rare_action(analysis, node)
        for analysis, reached in place.rounds
        for node in analysis.tree.way_to(reached)
    )
    if place.has_grid and place.reached.actions and is_rare:
        yield Notice(
            say(
                "An action on this line is hardly ever taken, so it is given to the hands that "
                "lose least by it."
            )
            if place.is_solved
            else say("This line is rare, and is yet to be solved as if it were reached.")
        )
    elif not place.policy.presence(place.node).any():
        yield Notice(NEVER_REACHED)
    elif not place.reached.actions:
        yield Notice(
            say(
                "That ends the hand. It ends this way {chance:percent} of the time.",
                chance=place.chance,
            )
        )
    elif not place.has_grid and place.chance < RARE:
        yield Notice(say("The solved ranges seldom take this line, so this is only a guide."))
