"""The chosen spot's range: its grid, its text, its lock, and the chip range beside it."""

from typing import Any

import numpy as np

from pyapp.arrays import Flags
from pyapp.cards.ranges import CLASSES
from pyapp.games.pushfold.play import Decision, Play
from pyapp.panels.action_words import AGAINST_CHIPS, label_of
from pyapp.panels.range_grid import range_grid
from pyapp.tools.pushfold.chosen import Chosen, spot_colour
from pyapp.tools.pushfold.hand import explanation, verdict
from pyapp.tools.pushfold.locks import range_text, shown_range
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Copyable,
    Explanation,
    Grid,
    Group,
    Notice,
    edit,
    focus_on,
)
from pyapp.words import Message, say


def range_blocks(chosen: Chosen) -> list[Block]:
    """The grid keeps its place whether the chip range or the tapped hand stands beside it."""
    text = Copyable("range-text", say("Range as text"), [_text(chosen, chosen.solution.play)])
    own = Group("own", "", [_own_grid(chosen), text, *_lock_blocks(chosen)])
    why: list[Block] = [explanation(chosen)] if chosen.decision.reach else []
    for_chips = chosen.solution.for_chips
    if for_chips is None or chosen.is_locked:
        return [Group("ranges", "", [own, *why], side_by_side=True)]
    chips = _chip_range(chosen, for_chips)
    return [Group("ranges", "", [own, chips], side_by_side=True), *why]


def _text(chosen: Chosen, play: Play) -> str:
    return range_text(shown_range(play, chosen.scenario.locks, chosen.spot))


def _chip_range(chosen: Chosen, play: Play) -> Group:
    decision = play.decisions[chosen.spot]
    title = say("For chips: {share:percent1}", share=decision.share)
    grid = _grid("chip-range", title, chosen, decision, pick="hand")
    text = Copyable("chip-range-text", say("Chip range as text"), [_text(chosen, play)])
    return Group("chips", "", [grid, text])


def difference(chosen: Chosen) -> list[Block]:
    if chosen.for_chips is None or not chosen.decision.reach:
        return []
    prizes, chips = chosen.decision, chosen.for_chips
    values = {"seat": chosen.seat, "prizes": prizes.share, "chips": chips.share}
    if round(prizes.share, 3) == round(chips.share, 3):
        summary = say("{seat} plays {prizes:percent1}, for prizes and for chips alike.", **values)
    elif chosen.spot.is_push:
        summary = say("For prizes {seat} pushes {prizes:percent1}, not {chips:percent1}.", **values)
    else:
        summary = say("For prizes {seat} calls {prizes:percent1}, not {chips:percent1}.", **values)
    paragraphs = [summary]
    change = prizes.range - chips.range
    if (change < -0.5).any():
        paragraphs.append(say("Played only for chips: {hands}", hands=_listed(change < -0.5)))
    if (change > 0.5).any():
        paragraphs.append(say("Played only for prizes: {hands}", hands=_listed(change > 0.5)))
    cost = say(
        "Playing the chip range would cost {seat} {cost:money} in prize money each time this spot "
        "comes up, if the others play for prizes.",
        seat=chosen.seat,
        cost=max(prizes.cost_of(chips.range), 0) / prizes.reach,
    )
    return [Explanation(AGAINST_CHIPS, [*paragraphs, cost])]


def _listed(hands: Flags) -> list[str]:
    return range_text(hands.astype(np.float64)).split(", ")


def _own_grid(chosen: Chosen) -> Grid:
    values = {"spot": chosen.name, "share": chosen.decision.share}
    if chosen.is_locked:
        title = say("{spot}, locked: {share:percent1}", **values)
    elif chosen.scenario.for_prizes:
        title = say("{spot}, for prizes: {share:percent1}", **values)
    else:
        title = say("{spot}: {share:percent1}", **values)
    if chosen.painting:
        caption = say("Tap or drag over hands to add or remove them. The others adapt.")
        paint = edit("paint", spot=chosen.name)
        return _grid("range", title, chosen, chosen.decision, caption=caption, paint=paint)
    caption = say("{verdict} Tap a hand to see its value.", verdict=verdict(chosen))
    return _grid("range", title, chosen, chosen.decision, caption=caption, pick="hand")


def _grid(id: str, title: Message, chosen: Chosen, decision: Decision, **options: Any) -> Grid:
    action = chosen.action
    details = [
        _detail(action, share, gain)
        for share, gain in zip(
            decision.range.round(2).tolist(), decision.gain.tolist(), strict=True
        )
    ]
    return range_grid(
        id,
        title,
        decision.range,
        [(action, spot_colour(chosen.spot))],
        details=details,
        selected=None if "paint" in options else CLASSES[chosen.hand],
        weighted="paint" in options,
        **options,
    )


def _detail(action: Message, share: float, gain: float) -> Message:
    played = say("{action} {share:percent0}", action=action, share=share) if share % 1 else action
    return say("{played} ({gain:signed})", played=played if share else label_of("fold"), gain=gain)


def _lock_blocks(chosen: Chosen) -> list[Block]:
    if not chosen.is_locked:
        lock = Button(say("Lock and edit this range"), edit("lock", spot=chosen.name))
        return [Buttons("locking", "", [lock])]
    paint = (
        Button(say("Finish painting"), focus_on(paint=""))
        if chosen.painting
        else Button(say("Paint this range"), focus_on(paint=chosen.name))
    )
    unlock = Button(say("Unlock this spot"), edit("unlock", spot=chosen.name))
    typing = Notice(say("You can also type the range under “Locked ranges”."), field="lock")
    return [Buttons("locking", "", [paint, unlock]), *([typing] if chosen.painting else [])]
