"""What pastes, painting and the view's buttons do to the fields, and what other tools carry in."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pyapp.arrays import Flags, Floats
from pyapp.cards.ranges import CLASS_SIZES, CLASSES, by_class
from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.blinds import POSTS
from pyapp.forms.bounties import lacking, shown_bounties
from pyapp.forms.carried import NO_TOURNAMENT, Standings
from pyapp.forms.future import FUTURE, NEXT_BLINDS
from pyapp.forms.heads_up_pot import TRACE, pot_after
from pyapp.forms.later_rounds import later_text, with_later
from pyapp.forms.model_figures import ModelFigures
from pyapp.forms.pasting import absorber
from pyapp.forms.played_hand import PlayedHand, hand_texts
from pyapp.forms.players import Labels, Players
from pyapp.forms.table import OTHERS, PLACE, to_table_form
from pyapp.games.own_range import with_range
from pyapp.games.preflop import Node
from pyapp.games.preflop.ev_breakdown import flop_evs
from pyapp.poker.table import Chips
from pyapp.reading.histories.record import Record
from pyapp.reading.notation.cards import cards_so_far
from pyapp.reading.notation.ranges import read_range
from pyapp.tools.preflop.fields import LOCK, PLAYED, STAKES, TABLE_FIELDS
from pyapp.tools.preflop.locks import locks_in, with_lock, without_traces
from pyapp.tools.preflop.place import START
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.spots import spots_of
from pyapp.tools.preflop.tree_fields import RAKE, RAKE_CAP, tree_texts
from pyapp.words import say

FRESH_FOCUS = dict.fromkeys((*PLACE, "bounties", "later"), "")


def absorb(texts: Texts, name: str, text: str) -> Change | None:
    """A history of another table, pasted into `others`, is only a list of stacks."""
    if name == OTHERS.name:
        change = absorber(stacks=(name,), prizes=())(texts, name, text)
        return change and replace(change, focus={})
    return absorber(on_hand=_fill_from)(texts, name, text)


def receive(value: object) -> Change:
    """Another table replaces the locks and the actions that belonged to the last one."""
    stale = {LOCK.name: "", PLAYED.name: "", STAKES.kind.name: "", "cards": ""}
    if isinstance(value, PlayedHand):
        emptied = {field.name: "" for field in TABLE_FIELDS}
        focus = _focus_for(value.source) if isinstance(value.source, Record) else FRESH_FOCUS
        fields = emptied | value.texts() | tree_texts(value.rules)
        return Change(fields, focus | {"node": value.node or START})
    change = to_table_form(value)
    return replace(change, fields=stale | dict(change.fields), focus=FRESH_FOCUS)


def lock(analysis: Analysis, texts: Texts, event: Event) -> Change:
    """Hold a decision to the ranges that it has now, with any painted cells, and go on painting.

    A `text` is the whole range of the action.
    """
    tree, text = analysis.scenario.tree, texts.get(LOCK.name, "")
    node = tree.named.get(event["node"])
    if node is None or event["action"] not in node.names:
        return Change({})
    strategy = without_traces(analysis.solution.strategy(node))
    # The text may be a stroke ahead of the solution.
    if held := locks_in(text, tree, []).get(node.index):
        strategy = np.where(held.held, held.shares, strategy)
    action = node.names.index(event["action"])
    if "text" in event:
        shares, evs = by_class(read_range(event["text"], [])), analysis.solution.action_ev(node)
        strategy = with_range(strategy, evs, action, shares)
    cells = np.array([name in event.get("cells", ()) for name in CLASSES])
    strategy = _painted(strategy, action, cells, event.get("weight", 1))
    focus = {"node": node.name or START, "spot": "", "paint": event["action"]}
    return Change({LOCK.name: with_lock(text, tree, node, strategy)}, focus)


def unlock(analysis: Analysis, texts: Texts, event: Event) -> Change:
    tree, text = analysis.scenario.tree, texts.get(LOCK.name, "")
    node = tree.named.get(event["node"])
    return Change({LOCK.name: with_lock(text, tree, node, None)} if node else {}, {"paint": ""})


def to_icm(analysis: Analysis, texts: Texts, _event: Event) -> Carry:
    stacks = analysis.scenario.seating.table.stacks
    standings = _standings(analysis, texts, stacks, (0, 1))
    future = {field.name: texts.get(field.name, "") for field in (*POSTS, FUTURE, NEXT_BLINDS)}
    return Carry("icm", replace(standings, typed={**standings.typed, **future}))


def to_sheet(analysis: Analysis, texts: Texts, _event: Event) -> Change:
    """The same table in `pushfold`, whose tree may not hold the locks."""
    tree, shared = analysis.scenario.tree, shared_texts(texts)
    notices = []
    if "=" in shared[LOCK.name] and len(spots_of(tree)) < len(tree.decisions):
        shared[LOCK.name] = ""
        notices = [say("The locks were left out, since this sheet has only all-ins.")]
    return Change(shared, FRESH_FOCUS, notices, "pushfold")


def shared_texts(texts: Texts) -> dict[str, str]:
    """`preflop` and `pushfold` have the very same fields for these, so the texts go as typed."""
    return {field.name: texts.get(field.name, "") for field in TABLE_FIELDS}


def to_postflop(analysis: Analysis, texts: Texts, event: Event) -> Carry | Change:
    """The two seats that see a flop, with the ranges that get there."""
    scenario = analysis.scenario
    ending = scenario.tree.named.get(event["node"])
    if ending is None or len(ending.state.in_hand) != 2:
        return Change({})
    flop, pot = ending.state.next_round(), pot_after(analysis.solution, ending)
    (oop, ip), (first, second) = flop.waiting, pot.ranges
    if analysis.hero in (oop, ip):
        pot = replace(
            pot, hero=int(analysis.hero == ip), cards=cards_so_far(texts.get("cards", ""))
        )
    if ending.steps == [*scenario.played.steps]:
        pot = with_later(pot, event.get("later", ""), texts.get(PLAYED.name, ""))
    if scenario.stakes.played_for:
        pot = replace(pot, standings=_standings(analysis, texts, flop.behind, (oop, ip)))
    rakes = (RAKE, RAKE_CAP) if scenario.tree.rules.rake else ()
    pot = replace(pot, rake={field.name: texts.get(field.name, "") for field in rakes})
    # Postflop counts no future hands, so with them its figures would be for other stakes.
    if scenario.tree.plays_flops and not scenario.stakes.horizon and first.any() and second.any():
        pot = replace(pot, model=_model_figures(analysis, ending, event.get("hand", "")))
    return Carry("postflop", replace(pot, gamma=scenario.stakes.risk_aversion))


def _model_figures(analysis: Analysis, ending: Node, chosen: str) -> ModelFigures:
    """For the user's hand if it is in the pot. Otherwise for the hand chosen at the last decision,
    or else the commonest in a range."""
    seats, evs = ending.state.next_round().waiting, flop_evs(analysis.solution, ending)
    last = ending.parent.seat if ending.parent else None
    seat = last if last is not None and last in seats else seats[0]
    held = analysis.solution.range_of(seat, ending)
    hand = CLASSES.index(chosen) if seat == last and chosen in CLASSES else None
    if analysis.holding and analysis.hero is not None and analysis.hero in seats:
        seat, hand = analysis.hero, analysis.holding.hand
    elif hand is None or held[hand] < TRACE * held.max():
        hand = int((held * CLASS_SIZES).argmax())
    ranges = evs[seats[0]][0], evs[seats[1]][0]
    return ModelFigures(ranges, seats.index(seat), hand, float(evs[seat][1][hand]))


def _standings(analysis: Analysis, texts: Texts, stacks: Chips, pair: tuple[int, int]) -> Standings:
    seating, tournament = analysis.scenario.seating, analysis.scenario.stakes.played_for
    assert tournament
    names = [
        name or seat for name, seat in zip(seating.names, seating.table.positions, strict=True)
    ]
    labels = Labels(names + [""] * len(seating.others))
    players = Players(labels, np.append(stacks, seating.others), False, analysis.hero)
    typed = {name: texts.get(name, "") for name in NO_TOURNAMENT}
    typed["hero"] = "" if analysis.hero is None else names[analysis.hero]
    return Standings(players, tournament, typed, pair)


def _fill_from(_texts: Texts, record: Record) -> Change:
    return Change(hand_texts(record) | {LOCK.name: ""}, _focus_for(record), record.warnings)


def _focus_for(record: Record) -> dict[str, str]:
    later = later_text(record.hand, hand_texts(record)[PLAYED.name])
    return FRESH_FOCUS | {"bounties": lacking(shown_bounties(record)), "later": later}


def _painted(strategy: Floats, action: int, cells: Flags, weight: float) -> Floats:
    """These hands take the action with this chance, and otherwise the first: a fold or check."""
    stroke = np.zeros((len(strategy), 1))
    stroke[action] = min(max(weight, 0), 1)
    stroke[0] = 1 - stroke[action]
    return np.where(cells, stroke, strategy)


EDITS: dict[str, Callable[[Analysis, Texts, Event], Change | Carry]] = {
    "lock": lock,
    "unlock": unlock,
    "icm": to_icm,
    "sheet": to_sheet,
    "postflop": to_postflop,
}
