"""The user's own range beside the solution's, at a decision before the flop.

The focus key `mine` is the range's text, and `mine_as` the action that it stands for.
"""

from collections.abc import Iterator

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASS_SIZES, CLASSES
from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.core.limits import TEXT_BYTES, check_length
from pyapp.core.tool import Focus
from pyapp.games.grading import Grade
from pyapp.games.own_range import Differences, Figures, differences
from pyapp.games.policy import Policy
from pyapp.games.preflop import Node
from pyapp.panels.preflop_ranges import read_classes
from pyapp.panels.preflop_words import GRADES, EvUnit, ev_unit, words_at
from pyapp.panels.range_grid import range_grid
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Explanation,
    Grid,
    Group,
    Notice,
    Table,
    focus_on,
    jump_to,
    pick_range,
)
from pyapp.view.choices import choices
from pyapp.view.colours import BLUE, ORANGE
from pyapp.words import Message, paragraph, say

BLOCK = "my-range"
"""`web/charts/view.js` knows it too."""
TIMES = 100
"""The total is for so many visits to the decision, since that of one would round to nothing."""


def is_comparing(focus: Focus) -> bool:
    return bool(focus.get("mine"))


def compare_button(focus: Focus) -> Button:
    title, text = say("Compare my range"), focus.get("mine", "")
    return Button(title, pick_range(title, jump_to(BLOCK), game="holdem", key="mine", text=text))


def comparison(policy: Policy[Node], node: Node, figures: Figures, focus: Focus) -> Group:
    notes: Notes = []
    try:
        check_length(focus["mine"], "mine", TEXT_BYTES)
        weights = read_classes(focus["mine"], notes)
    except InputError as error:
        reason = say("Your range cannot be read. {reason}", reason=error.reason)
        blocks: list[Block] = [Notice(reason, "warning")]
    else:
        blocks = [*_compared(policy, node, figures, weights, focus), *map(Notice, notes)]
    stop = Button(say("Stop comparing"), focus_on(mine="", mine_as="", mine_at=""))
    blocks.append(Buttons("my-range-end", "", [stop]))
    return Group(BLOCK, say("Your range against the solution"), blocks)


def _compared(
    policy: Policy[Node], node: Node, figures: Figures, weights: Floats, focus: Focus
) -> Iterator[Block]:
    words, arriving = words_at(node), policy.range(node)
    if len(words) < 2 or not arriving.any():
        yield Notice(say("The solution makes no choice here, so there is nothing to compare."))
        return
    keys, rows = _keys(node), np.arange(len(words))
    chosen = focus.get("mine_as", "") if focus.get("mine_as") in keys[1:] else ""
    if len(words) > 2:
        labels = {"": say("Play on")} | {keys[row]: words[row].label for row in rows[1:]}
        yield choices("my-range-as", say("Your range is the hands that"), "mine_as", labels, chosen)
    actions = rows == keys.index(chosen) if chosen else rows > 0
    found = differences(figures, actions, weights, arriving, policy.locked(node))
    presence = policy.presence(node) if policy.reach(node) else arriving * CLASS_SIZES
    costs = TIMES * found.losses * presence / presence.sum()
    unit = ev_unit(node.state.table, policy.stakes)
    yield Explanation("", [paragraph(*_summary(found, arriving, costs, unit))])
    if found.differs.any():
        parts: list[Block] = [_grid(found, arriving), _table(found, unit)]
        yield Group("my-range-hands", "", parts, side_by_side=True)


def _keys(node: Node) -> list[str]:
    """A lone raise goes without its size, so that the choice holds at another depth."""
    names = node.names
    kinds = [name.split()[0] for name in names]
    return [
        kind if kinds.count(kind) == 1 else name for name, kind in zip(names, kinds, strict=True)
    ]


def _summary(
    found: Differences, arriving: Floats, costs: Floats, unit: EvUnit
) -> Iterator[Message]:
    held = arriving * CLASS_SIZES / (arriving @ CLASS_SIZES)
    yield say(
        "Yours has {own:percent1} of the hands that get here, the solution's {solved:percent1}.",
        own=float(found.own @ held),
        solved=float(found.solved @ held),
    )
    if not found.differs.any():
        yield say("No hand differs.")
        return
    is_mistake = found.differs & (found.grades == Grade.MISTAKE)
    yield say(
        "{count:count} {count:hand differs|hands differ}, which costs {cost} in {times:count} "
        "visits to this spot.",
        count=int(found.differs.sum()),
        cost=unit.amount(float(costs.sum())),
        times=TIMES,
    )
    if is_mistake.any():
        yield say(
            "Of those, {count:count} {count:is a mistake|are mistakes}, costing {cost}.",
            count=int(is_mistake.sum()),
            cost=unit.amount(float(costs[is_mistake].sum())),
        )
    else:
        yield say("None of them is a mistake.")


def _grid(found: Differences, arriving: Floats) -> Grid:
    change = (found.own - found.solved) * found.differs
    shares = np.stack([change, -change], axis=1).clip(0)
    details = [
        say("Yours {own:percent0}, the solution's {solved:percent0}", own=own, solved=solved)
        for own, solved in zip(found.own.tolist(), found.solved.tolist(), strict=True)
    ]
    legend = [(say("More in yours"), ORANGE), (say("More in the solution"), BLUE)]
    return range_grid("my-range-grid", "", shares, legend, np.sign(arriving), details)


def _table(found: Differences, unit: EvUnit) -> Table:
    """Mistakes come first, and then the largest losses."""
    hands = sorted(
        np.flatnonzero(found.differs).tolist(),
        key=lambda hand: (found.grades[hand] != Grade.MISTAKE, -found.losses[hand]),
    )
    names = [CLASSES[hand] for hand in hands]
    columns = [
        Column(say("Hand"), names),
        Column(say("Yours"), found.own[hands], "percent0"),
        Column(say("Solution"), found.solved[hands], "percent0", minor=True),
        Column(say("Loss"), found.losses[hands] / unit.size, "money"),
        Column(say("Verdict"), [GRADES[Grade(found.grades[hand])] for hand in hands]),
    ]
    caption = say("The loss is for each time that you hold the hand, {unit}.", unit=unit.phrase)
    return Table("differences", "", columns, caption, page_size=10)
