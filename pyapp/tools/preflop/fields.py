"""The fields of `preflop`, and the scenario that they describe."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, choice_field
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.forms import table
from pyapp.forms.accuracy import accuracy_field
from pyapp.forms.blinds import POSTS
from pyapp.forms.future import future_fields
from pyapp.forms.missed_blinds import MISSED
from pyapp.forms.stakes import stakes_form
from pyapp.games.charts import Chart, load_chart, nearest_chart
from pyapp.games.preflop import (
    Locks,
    Rules,
    TooManyAllIn,
    TooManyDecisions,
    Tree,
    build_tree,
)
from pyapp.games.preflop.cfr import usual_accuracy
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import FOLD
from pyapp.reading.notation.lines import read_line, replay_line
from pyapp.tools.preflop.locks import locked_lines, read_locks
from pyapp.tools.preflop.played import Played, follow
from pyapp.tools.preflop.tree_fields import OPENS, TREE_FIELDS, read_rules, too_large, with_rake
from pyapp.words import say

STAKES = stakes_form(prizes_decide=True)
TOURNAMENT = STAKES.tournament


PLAYED = Field(
    "played",
    say("Actions played"),
    say("What happened before the flop, as in fold/raise 2.2/allin. Its sizes join the tree."),
    read_line,
    control="line",
    more=True,
    chosen_for=("stacks",),
    resets_focus=table.PLACE,
)
LOCK = Field(
    "lock",
    say("Locked ranges"),
    say("Hold decisions to what people really play, as in BB v SB:TT+ or raise 2:AA,KK:allin=1."),
    lambda text, _notes: text,
    control="line",
    more=True,
    chosen_for=("stacks",),
)
ACCURACY_HELP = say("Stop once a best response would gain no more than this share of a big blind.")
ACCURACY = accuracy_field(ACCURACY_HELP)
START_FROM = choice_field(
    "start",
    say("Start from"),
    say("A chart gives a close answer at once, which the solver then adapts to this table."),
    {"scratch": say("Scratch"), "chart": say("The nearest chart")},
    default="scratch",
    more=True,
)

FIELDS = (
    table.STACKS,
    *POSTS,
    table.HERO,
    table.CARDS,
    TOURNAMENT.payouts,
    OPENS,
    PLAYED,
    *TREE_FIELDS[1:],
    LOCK,
    table.OTHERS,
    MISSED,
    *TOURNAMENT.all[1:],
    *future_fields(*TOURNAMENT.pool.when),
    STAKES.kind,
    STAKES.gamma,
    START_FROM,
    ACCURACY,
)
TABLE_FIELDS = tuple(field for field in FIELDS if field not in (*TREE_FIELDS, START_FROM, ACCURACY))
"""Those that `pushfold` shares."""


@dataclass(frozen=True)
class Scenario:
    seating: table.Seating
    tree: Tree
    stakes: Stakes
    locks: Locks
    accuracy: float
    played: Played
    is_knockout: bool
    is_push_fold: bool
    """The tree has all-ins alone, whatever was played."""
    chart: Chart | None = None
    """To start from."""


def read_scenario(inputs: Inputs) -> Work[Any, Scenario]:
    seating = yield from table.read_seating(inputs)
    rules, accuracy = read_rules(inputs), inputs.optional(ACCURACY)
    scenario = yield from scenario_of(inputs, seating, rules, accuracy)
    if inputs[START_FROM] != "chart":
        return scenario
    chart = yield from stage(say("Reading"), load_chart(*nearest_chart(seating.table)))
    return replace(scenario, chart=chart)


def scenario_of(
    inputs: Inputs, seating: table.Seating, rules: Rules | None, accuracy: float | None
) -> Work[Any, Scenario]:
    """The rest of a scenario. With no rules, the tree is all-in or fold."""
    steps = inputs.optional(PLAYED) or read_line(seating.shown.get(PLAYED.name, ""), [])
    line = replay_line(seating.table, steps)
    is_push_fold = rules is None
    stakes = yield from table.read_table_stakes(inputs, STAKES, seating)
    if rules is None:
        pushes = takewhile(lambda action: action.all_in or action == FOLD, line.actions)
        lines = locked_lines(inputs.optional(LOCK) or "", seating.table, Rules())
        rules = Rules(lines=(tuple(pushes), *lines), prices_in=True)
    else:
        lines = locked_lines(inputs.optional(LOCK) or "", seating.table, rules)
        rules = replace(with_rake(inputs, rules, stakes), played=line.actions, lines=lines)
    tree = yield from _built(seating, rules)
    accuracy = accuracy or usual_accuracy(tree)
    _note_unused_opens(inputs, rules, tree)
    played = follow(tree, line)
    if played.departure:
        inputs.note(played.departure)
    is_knockout = inputs.given(TOURNAMENT.bounties) or seating.bounties is not None
    locks = read_locks(inputs, LOCK, tree)
    return Scenario(seating, tree, stakes, locks, accuracy, played, is_knockout, is_push_fold)


def _note_unused_opens(inputs: Inputs, rules: Rules, tree: Tree) -> None:
    deepest = max(tree.table.stacks) / tree.table.blinds.big
    if unused := [size for size in rules.opens or () if 3 * size > deepest]:
        note = say(
            "No seat raises to {size:amount}x, which is more than a third of every stack.",
            size=unused[0],
        )
        inputs.note(note)


def _built(seating: table.Seating, rules: Rules) -> Work[Any, Tree]:
    try:
        return (yield from stage(say("Building the tree"), build_tree(seating.table, rules)))
    except TooManyAllIn:
        reason = say(
            "Posting leaves more than three seats with no chips. Check that the stacks and the "
            "blinds are in the same unit."
        )
        raise InputError(reason, table.STACKS.name) from None
    except TooManyDecisions as error:
        raise too_large(rules, error.limit) from None
