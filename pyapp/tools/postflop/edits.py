"""What the view's buttons do to the fields, and what other tools carry in."""

from dataclasses import replace
from typing import Any

from pyapp.cards.deck import NAMES
from pyapp.cards.ranges import CLASS_OF, CLASSES, combination_of
from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event
from pyapp.forms import model_figures
from pyapp.forms.betting.fields import cleared_betting
from pyapp.forms.betting.presets import PRESETS, with_played
from pyapp.forms.carried import for_fields, to_heads_up_form
from pyapp.forms.heads_up_pot import TRACE, HeadsUpPot, to_ranges_form
from pyapp.panels.betting.lock_edits import EDITS as LOCK_EDITS
from pyapp.tools.postflop.fields import FIELDS, SPOT_FIELDS, TRACE_ADDED
from pyapp.words import say

FRESH_FOCUS = dict.fromkeys(("node", "hand", "kind", "quiz", "tab", "played"), "")
STALE = ("line", "depth", "detail", "accuracy", "hand", "samples", "seed")


def receive(value: object) -> Change:
    if isinstance(value, HeadsUpPot):
        change = _from_pot(value)
    else:
        change = replace(to_heads_up_form(value), focus=FRESH_FOCUS)
    stale = cleared_betting(FIELDS) | dict.fromkeys(STALE, "")
    return for_fields(FIELDS, change, **{**stale, **change.fields})


def preset(_solution: Any, texts: Texts, event: Event) -> Change:
    """Locks and a line name the old sizes."""
    stale = {name: "" for name in ("lock", "line") if texts.get(name)}
    sizes = PRESETS[event["raises"]].texts
    return Change(sizes | stale, {"node": ""})


def to_flops(_solution: Any, texts: Texts, event: Event) -> Change:
    spot = spot_texts(texts) | {"flops": event["flops"], "lock": "", "detail": "", "accuracy": ""}
    return Change(spot, {model_figures.KEY: event.get("model", "")}, tool="flops")


def spot_texts(texts: Texts) -> dict[str, str]:
    """`postflop` and `flops` have the very same fields for these, so the texts go as typed."""
    return {field.name: texts.get(field.name, "") for field in SPOT_FIELDS}


def _from_pot(pot: HeadsUpPot) -> Change:
    if pot.raises is None:
        return replace(to_ranges_form(pot), focus=FRESH_FOCUS)
    ready = PRESETS[min(pot.raises, len(PRESETS) - 1)].texts
    sizes, steps = with_played(ready, pot.pot, min(pot.stacks), pot.played)
    pot, focus, notices = replace(pot, sizes=sizes), dict(FRESH_FOCUS), []
    if pot.hero is not None and len(pot.cards) == 2:
        held, ranges = combination_of(*pot.cards), [own / own.max() for own in pot.ranges]
        focus["hand"] = CLASSES[CLASS_OF[held]]
        if ranges[pot.hero][held] < TRACE:
            ranges[pot.hero][held] = TRACE
            pot = replace(pot, ranges=(ranges[0], ranges[1]))
            notices.append(TRACE_ADDED)
    own = next((at for at, (player, _) in enumerate(steps) if player == pot.hero), 0)
    focus["node"] = "/".join(name for _, name in steps[:own])
    if later := [NAMES[card] for card in pot.board[3:]]:
        notices.append(
            say("The tree has your hand's bets. Its later cards were {cards}.", cards=later)
        )
    change = to_ranges_form(replace(pot, board=pot.board[:3]))
    focus[model_figures.KEY] = pot.model.written(change.fields) if pot.model else ""
    return replace(change, focus=focus, notices=[*change.notices, *notices])


EDITS = {**LOCK_EDITS, "preset": preset, "flops": to_flops}
