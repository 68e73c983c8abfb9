"""The one screen of the solver: the way here, the table, the grid and the chosen hand."""

from collections.abc import Iterator

import numpy as np

from pyapp.cards.ranges import CLASSES
from pyapp.core.tool import Focus
from pyapp.games.policy import Policy
from pyapp.games.preflop import Node
from pyapp.panels.preflop_ranges import hand_shares, range_text, strategy_grid
from pyapp.panels.preflop_words import ev_unit, words_at
from pyapp.panels.quiz import quiz_button
from pyapp.panels.range_comparison import compare_button
from pyapp.panels.range_grid import range_grid
from pyapp.panels.table_picture import bounties_of, table_picture
from pyapp.tools.preflop.place import (
    Place,
    decision_of,
    go_to,
    own_decision,
)
from pyapp.tools.preflop.verdict import verdict
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Command,
    Grid,
    Notice,
    PokerTable,
    Table,
    Workspace,
    edit,
    focus_on,
    pick_range,
)
from pyapp.view.choices import choices, chosen_in
from pyapp.view.grids import gain_grid
from pyapp.words import Text, say, styled

CLOSE = 0.05
"""In big blinds' worth, a gain that makes a decision close."""


def workspace(place: Place, focus: Focus) -> Workspace:
    painted = _painted_action(place, focus)
    detail: list[Block]
    if painted is None:
        grid, detail = [*_grid(place, focus)], [_hand_table(place), _lock_buttons(place, focus)]
    else:
        grid, detail = [*_painting(place, painted)], [_lock_buttons(place, focus, painted)]
    return Workspace([_trail(place)], [_picture(place), *_actions(place, focus)], grid, detail)


def policy_grid(id: str, title: Text, place: Place, policy: Policy[Node]) -> Grid:
    """The place's own policy, or another for the same tree."""
    node, evs, strategy = place.node, place.evs, place.strategy
    if policy is not place.policy:
        evs, strategy = policy.action_ev(node), policy.strategy(node)
    gains = (evs[1:].max(axis=0) - evs[0]) / ev_unit(place.tree.table, policy.stakes).size
    figures = place.words, strategy, policy.range(node), gains
    return strategy_grid(id, title, *figures, selected=CLASSES[place.hand], pick="hand")


def _trail(place: Place) -> Buttons:
    buttons = []
    for node, taken in (place.ending or place.node).steps:
        words = words_at(node)[taken]
        label = say("{seat} {does}", seat=node.position, does=words.verb)
        buttons.append(Button(label, go_to(node), colour=words.colour))
    if place.ending is None:
        to_act = say("{seat} to act", seat=place.position)
        buttons.append(Button(to_act, go_to(place.node), selected=True))
    return Buttons("trail", "", buttons, "trail")


def _picture(place: Place) -> PokerTable:
    analysis, shown = place.analysis, place.ending or place.node

    def on_tap(seat: int) -> Command | None:
        """Back to the seat's last decision, or on to its next."""
        earlier = [node for node, _ in shown.steps if node.actor == seat]
        node = (
            earlier[-1] if earlier and seat != shown.actor else decision_of(analysis, seat, shown)
        )
        return go_to(node) if node else None

    cards = analysis.holding.cards if analysis.holding else ()
    return table_picture(
        "table",
        place.tree.table,
        shown.path,
        hero=analysis.hero,
        cards=cards,
        bounties=bounties_of(analysis.scenario.stakes),
        on_tap=on_tap,
    )


def _actions(place: Place, focus: Focus) -> Iterator[Block]:
    if place.ending:
        yield _ending(place, place.ending, focus.get("later", ""))
        return
    frequencies = hand_shares(place.policy, place.node).tolist()
    buttons = [
        Button(words.label, go_to(child), styled(share, "percent1"), words.colour)
        for words, child, share in zip(place.words, place.node.children, frequencies, strict=True)
    ]
    yield Buttons("actions", "", buttons, "actions")


def _ending(place: Place, ending: Node, later: str) -> Notice:
    state, reach = ending.state, place.policy.reach(ending)
    seats = [place.tree.table.positions[seat] for seat in state.in_hand]
    if len(seats) == 1:
        text = say("{seats} takes the pot, in {reach:percent1} of hands.", seats=seats, reach=reach)
    elif state.is_over:
        text = say("{seats} show down, in {reach:percent1} of hands.", seats=seats, reach=reach)
    else:
        text = say("{seats} see a flop, in {reach:percent1} of hands.", seats=seats, reach=reach)
    goes_on = len(seats) == 2 and not state.is_over and reach > 0
    onward = edit("postflop", node=ending.name, later=later, hand=CLASSES[place.hand])
    flop = Button(say("Solve the flop"), onward)
    return Notice(text, offers=[flop] if goes_on else [])


def _grid(place: Place, focus: Focus) -> Iterator[Block]:
    for_chips = None if place.is_locked else place.analysis.for_chips
    labels = {"": say("By action"), "gain": say("By gain")}
    labels |= {"chips": say("For chips")} if for_chips else {}
    shown = chosen_in(focus, "grid", labels)
    yield choices("grid-kind", "", "grid", labels, shown)
    if shown == "gain":
        yield _gain_grid(place)
    else:
        yield policy_grid("range", "", place, for_chips if for_chips and shown else place.policy)


def _gain_grid(place: Place) -> Grid:
    gains = (place.evs[1:].max(axis=0) - place.evs[0]) / place.unit.size
    first, last = place.words[0], place.words[-1]
    playing = last.label if len(place.words) == 2 else say("Play on")
    return gain_grid(
        "range",
        "",
        np.where(place.policy.range(place.node) > 1e-3, gains, np.nan),
        (first.label, first.colour),
        (playing, last.colour),
        close=CLOSE * place.one_blind / place.unit.size,
        caption=say("The gain over {first}, {unit}.", first=first.gerund, unit=place.unit.phrase),
        pick="hand",
        selected=CLASSES[place.hand],
    )


def _hand_table(place: Place) -> Table:
    words, evs = place.words, place.evs[:, place.hand]
    shares = place.strategy[:, place.hand]
    columns = [
        Column(CLASSES[place.hand], [w.label for w in words], colours=[w.colour for w in words]),
        Column(say("How often"), shares, "percent0"),
        Column(say("EV"), evs / place.unit.size, "signed"),
    ]
    caption = "" if place.is_held(place.hand) else verdict(place, place.hand)
    return Table("hand", "", columns, caption, highlight=place.best(place.hand))


def _painted_action(place: Place, focus: Focus) -> int | None:
    """A released link names the spot in `paint`, which means its all-in."""
    if not (focus.get("paint") and place.is_locked):
        return None
    names = place.node.names
    return names.index(focus["paint"]) if focus["paint"] in names[1:] else len(names) - 1


def _painting(place: Place, painted: int) -> Iterator[Block]:
    names = place.node.names
    others = [action for action in range(1, len(names)) if action != painted]
    if others:
        brushes = [
            Button(
                words.label,
                focus_on(paint=name),
                colour=words.colour,
                selected=name == names[painted],
            )
            for words, name in zip(place.words[1:], names[1:], strict=True)
        ]
        yield Buttons("grid-kind", "", brushes, "switch")
    order = [painted, *others]
    yield range_grid(
        "range",
        "",
        place.policy.strategy(place.node)[order].T,
        [(place.words[action].label, place.words[action].colour) for action in order],
        caption=say("Tap or drag over hands to add or remove them. The others adapt."),
        paint=edit("lock", node=place.node.name, action=names[painted]),
        weighted=True,
    )


def _own_ranges(place: Place, painted: int) -> Button:
    """To save the range that is being painted, or to put a saved one in its place."""
    command = pick_range(
        say("{seat}: {action}", seat=place.position, action=place.words[painted].label),
        edit("lock", node=place.node.name, action=place.node.names[painted]),
        game="holdem",
        text=range_text(place.policy.strategy(place.node)[painted]),
    )
    return Button(say("My ranges"), command)


def _lock_buttons(place: Place, focus: Focus, painted: int | None = None) -> Buttons:
    is_painting = painted is not None
    name, all_in = place.node.name, place.node.names[-1]
    if not place.is_locked:
        buttons = [Button(say("Lock and edit this range"), edit("lock", node=name, action=all_in))]
    else:
        paint = Button(say("Paint this range"), focus_on(paint=all_in))
        finish = Button(say("Finish painting"), focus_on(paint=""))
        buttons = [
            finish if is_painting else paint,
            Button(say("Unlock this spot"), edit("unlock", node=name)),
        ]
    if not is_painting and not place.policy.locked(place.node).all():
        buttons.append(quiz_button())
    if painted is not None:
        buttons.append(_own_ranges(place, painted))
    else:
        buttons.append(compare_button(focus))
        buttons.append(Button(say("Push/fold sheet"), edit("sheet")))
    own = own_decision(place.analysis)
    if own and (own is not place.node or place.ending):
        buttons.append(Button(say("Back to your decision"), go_to(own)))
    return Buttons("locking", "", buttons)
