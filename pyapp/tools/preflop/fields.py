"""The fields of `preflop`, and the scenario that they describe."""

from dataclasses import dataclass, replace
from typing import Any

from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Field, choice_field
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.forms import table
from pyapp.forms.accuracy import accuracy_field
from pyapp.forms.stakes import stakes_form
from pyapp.games.preflop import (
    Flats,
    Locks,
    Rules,
    TooManyAllIn,
    TooManyDecisions,
    Tree,
    build_tree,
)
from pyapp.games.stakes import Stakes
from pyapp.reading.notation.lines import read_line, replay_line
from pyapp.reading.notation.sizes import multiples
from pyapp.tools.preflop.locks import read_locks
from pyapp.tools.preflop.played import Played, follow
from pyapp.words import Message, say

STAKES = stakes_form(prizes_decide=True)
TOURNAMENT = STAKES.tournament


def _sizes_read(sizes: tuple[float, ...]) -> Message:
    named = [say("{times:amount}x", times=size) for size in sizes]
    return say("{parts}", parts=[*named, say("All-in")])


OPENS = Field(
    "opens",
    say("Opening raises"),
    say("Sizes of the first raise besides all-in, in big blinds, such as 2x or 2.2x 3x."),
    multiples(at_least=2, blinds=True),
    "none",
    "text",
    presets=[(say("All-in only"), "none"), (say("Min-raise"), "2x")],
    echo=_sizes_read,
)
THREEBETS = Field(
    "threebets",
    say("Three-bets"),
    say("Sizes of the second raise besides all-in, as multiples of the first, such as 3x."),
    multiples(at_least=1.5, blinds=False),
    "none",
    "text",
    more=True,
    echo=_sizes_read,
)
CALLERS = choice_field(
    "callers",
    say("Callers"),
    say("How many seats may join the first one in."),
    {"2": say("Up to two"), "1": say("Only one")},
    default="2",
    more=True,
)
FLATS = choice_field(
    "flats",
    say("Who may call a raise"),
    say("The seats that may just call a raise that is not all-in."),
    {
        "none": say("Nobody"),
        "bb": say("The big blind"),
        "blinds": say("The blinds"),
        "any": say("Anyone"),
    },
    default="bb",
    more=True,
)
WHO_FLATS: dict[str, Flats] = {"none": "none", "bb": "BB", "blinds": "blinds", "any": "any"}
LIMPS = choice_field(
    "limps",
    say("Who may limp"),
    say("Whether the small blind may complete when everyone has folded."),
    {"none": say("Nobody"), "sb": say("The small blind")},
    default="none",
    more=True,
)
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
ACCURACY = accuracy_field(ACCURACY_HELP, "0.1%")

TREE_FIELDS = (OPENS, THREEBETS, FLATS, LIMPS, CALLERS, table.REALISATION)
FIELDS = (
    table.STACKS,
    *table.POSTS,
    table.HERO,
    table.CARDS,
    TOURNAMENT.payouts,
    OPENS,
    PLAYED,
    *TREE_FIELDS[1:],
    LOCK,
    table.OTHERS,
    *TOURNAMENT.all[1:],
    STAKES.kind,
    STAKES.gamma,
    ACCURACY,
)
TABLE_FIELDS = tuple(field for field in FIELDS if field not in (*TREE_FIELDS, ACCURACY))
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


def read_scenario(inputs: Inputs) -> Work[Any, Scenario]:
    seating = yield from table.read_seating(inputs)
    rules = Rules(
        callers=int(inputs[CALLERS]),
        opens=inputs[OPENS],
        threebets=inputs[THREEBETS],
        flats=WHO_FLATS[inputs[FLATS]],
        limps="SB" if inputs[LIMPS] == "sb" else "none",
        realisation=inputs[table.REALISATION],
    )
    if rules.threebets and not rules.opens:
        inputs.note(
            say("Three-bets need an opening raise that is not all-in. Add one, such as 2x.")
        )
    return (yield from scenario_of(inputs, seating, rules, inputs[ACCURACY]))


def scenario_of(
    inputs: Inputs, seating: table.Seating, rules: Rules | None, accuracy: float
) -> Work[Any, Scenario]:
    """The rest of a scenario. With no rules, the tree is all-in or fold."""
    steps = inputs.optional(PLAYED) or read_line(seating.shown.get(PLAYED.name, ""), [])
    line = replay_line(seating.table, steps)
    is_push_fold = rules is None
    rules = Rules() if rules is None else replace(rules, played=line.actions)
    stakes = yield from table.read_table_stakes(inputs, STAKES, seating)
    tree = yield from _built(seating, rules)
    _note_unused_opens(inputs, rules, tree)
    played = follow(tree, line)
    if played.departure:
        inputs.note(played.departure)
    is_knockout = inputs.given(TOURNAMENT.bounties) or seating.bounties is not None
    locks = read_locks(inputs, LOCK, tree)
    return Scenario(seating, tree, stakes, locks, accuracy, played, is_knockout, is_push_fold)


def tree_texts(rules: Rules) -> dict[str, str]:
    """The fields that give these rules. A default is left empty."""
    texts = {
        OPENS: " ".join(f"{size:g}x" for size in rules.opens or ()),
        THREEBETS: " ".join(f"{size:g}x" for size in rules.threebets or ()),
        FLATS: rules.flats.lower(),
        LIMPS: rules.limps.lower(),
        CALLERS: str(rules.callers),
        table.REALISATION: f"{100 * (rules.realisation or 1):.12g}%",
    }
    return {field.name: "" if text == field.default else text for field, text in texts.items()}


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
        raise _too_large(rules, error.limit) from None


def _too_large(rules: Rules, limit: int) -> InputError:
    """Blames the widest choice, and offers each way of narrowing the tree."""
    narrower = {
        OPENS.name: rules.opens
        and len(rules.opens) > 1
        and (say("Keep one opening size"), f"{rules.opens[0]:g}x"),
        THREEBETS.name: bool(rules.threebets) and (say("Three-bet all-in only"), "none"),
        FLATS.name: rules.flats in ("any", "blinds") and (say("Only the big blind calls"), "bb"),
    }
    ways = {name: way for name, way in narrower.items() if way}
    reason = say(
        "This tree has more than the limit of {limit:count} decisions. Use fewer opening or "
        "three-bet sizes, or let fewer seats call a raise.",
        limit=limit,
    )
    repairs = [Repair(label, fields={name: text}) for name, (label, text) in ways.items()]
    return InputError(reason, next(iter(ways), OPENS.name), repairs=repairs)
