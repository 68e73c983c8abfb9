"""The fields that choose the tree, and how to say what they chose."""

from dataclasses import replace

from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Field, choice_field
from pyapp.core.inputs import Inputs
from pyapp.forms.betting import fields as betting
from pyapp.forms.table import REALISATION
from pyapp.games.preflop import AUTOMATIC, Flats, Limps, Rules, Tree
from pyapp.games.preflop.rules import EVERYONE, Multiples
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import Kind
from pyapp.reading.notation.sizes import multiples
from pyapp.reading.scalars import AUTO, or_auto
from pyapp.words import Message, say
from pyapp.words.cells import percent_text

SUITED = say("Suit the stacks")


def _sizes_read(sizes: Multiples) -> Message:
    if sizes is None:
        return say("The usual size for each seat's stack")
    named = [say("{times:amount}x", times=size) for size in sizes]
    return say("{parts}", parts=[*named, say("All-in")])


def _reraises(name: str, label: Message, help: Message) -> Field[Multiples]:
    read = or_auto(multiples(at_least=1.5, blinds=False))
    return Field(name, label, help, read, AUTO, "text", more=True, echo=_sizes_read)


OPENS = Field(
    "opens",
    say("Opening raises"),
    say("Sizes of the first raise besides all-in, in big blinds, such as 2x or 2.2x 3x."),
    or_auto(multiples(at_least=2, blinds=True)),
    AUTO,
    "text",
    presets=[(SUITED, AUTO), (say("All-in or fold"), "none"), (say("Min-raise"), "2x")],
    echo=_sizes_read,
)
THREEBETS = _reraises(
    "threebets",
    say("Three-bets"),
    say("Sizes of the second raise besides all-in, as multiples of the first, such as 3x."),
)
FOURBETS = _reraises(
    "fourbets",
    say("Four-bets"),
    say("Sizes of the third raise besides all-in, as multiples of the second, such as 2.2x."),
)
CALLERS = choice_field(
    "callers",
    say("Callers"),
    say("How many seats may join the first one in."),
    {
        AUTO: SUITED,
        "1": say("Only one"),
        "2": say("Up to two"),
        **{str(most): say("Up to {most:count}", most=most) for most in range(3, EVERYONE + 1)},
        "all": say("Everyone"),
    },
    default=AUTO,
    more=True,
)
FLATS = choice_field(
    "flats",
    say("Who may call a raise"),
    say("The seats that may just call a raise that is not all-in."),
    {
        AUTO: SUITED,
        "none": say("Nobody"),
        "bb": say("The big blind"),
        "blinds": say("The blinds"),
        "any": say("Anyone"),
    },
    default=AUTO,
    more=True,
)
LIMPS = choice_field(
    "limps",
    say("Who may limp"),
    say("The seats that may just call the big blind."),
    {AUTO: SUITED, "none": say("Nobody"), "sb": say("The small blind"), "any": say("Anyone")},
    default=AUTO,
    more=True,
)
RAKE = replace(
    betting.RAKE,
    help=say("The house's share of a pot that sees a flop, such as 5%. Only for chips."),
)
RAKE_CAP = betting.RAKE_CAP
TREE_FIELDS = (OPENS, THREEBETS, FOURBETS, FLATS, LIMPS, CALLERS, REALISATION, RAKE, RAKE_CAP)

WHO_FLATS: dict[str, Flats] = {
    AUTO: "auto",
    "none": "none",
    "bb": "BB",
    "blinds": "blinds",
    "any": "any",
}
WHO_LIMPS: dict[str, Limps] = {AUTO: "auto", "none": "none", "sb": "SB", "any": "any"}


def read_rules(inputs: Inputs) -> Rules:
    callers = inputs[CALLERS]
    rules = Rules(
        callers={AUTO: AUTOMATIC.callers, "all": EVERYONE}.get(callers) or int(callers),
        prices_in=callers == AUTO,
        opens=inputs[OPENS],
        threebets=inputs[THREEBETS],
        fourbets=inputs[FOURBETS],
        flats=WHO_FLATS[inputs[FLATS]],
        limps=WHO_LIMPS[inputs[LIMPS]],
        realisation=inputs[REALISATION],
    )
    if rules.opens != ():
        return rules
    if rules.threebets:
        inputs.note(
            say("Three-bets need an opening raise that is not all-in. Add one, such as 2x.")
        )
    return rules.all_in_or_fold()


def with_rake(inputs: Inputs, rules: Rules, stakes: Stakes) -> Rules:
    if not stakes.is_linear and inputs[RAKE]:
        inputs.ignore(RAKE)
    if not (rake := inputs[RAKE]):
        inputs.ignore(RAKE_CAP)
    cap = inputs.optional(RAKE_CAP)
    return replace(rules, rake=rake, rake_cap=rules.rake_cap if cap is None else cap)


def tree_texts(rules: Rules) -> dict[str, str]:
    """The fields that give these rules. What `auto` would give is left empty."""
    usual = _texts(AUTOMATIC.all_in_or_fold() if rules.opens == () else AUTOMATIC)
    usual[OPENS.name] = AUTO
    return {name: "" if text == usual[name] else text for name, text in _texts(rules).items()}


def chosen_texts(tree: Tree) -> dict[str, str]:
    """What the tree has, in the fields' own notation."""
    rules, (opens, threebets, fourbets) = tree.rules, sizes_in(tree)
    calls = [
        node
        for node in tree.decisions
        if any(action.kind is Kind.CALL and not action.all_in for action in node.actions)
    ]
    limpers = {node.seat for node in calls if node.state.price == tree.table.blinds.big}
    is_flatted = any(node.state.price > tree.table.blinds.big for node in calls)
    limps = "none" if not limpers else "SB" if limpers == {tree.table.seats - 2} else "any"
    return {
        OPENS.name: _sizes_text(opens),
        THREEBETS.name: _sizes_text(threebets),
        FOURBETS.name: _sizes_text(fourbets),
        FLATS.name: rules.flats if rules.flats != AUTO else "any" if is_flatted else "none",
        LIMPS.name: limps,
        CALLERS.name: str(rules.callers),
    }


def sizes_in(tree: Tree) -> list[tuple[float, ...]]:
    """The opens, three-bets and four-bets, in pots that nobody has just called."""
    found: list[set[float]] = [set(), set(), set()]
    for node in tree.decisions:
        raises = sum(action.is_aggressive for action in node.path)
        if raises < len(found) and all(action.kind is not Kind.CALL for action in node.path):
            sized = (it for it in node.actions if it.is_aggressive and not it.all_in)
            found[raises].update(
                round(it.total / node.state.price, 1 if raises else 2) for it in sized
            )
    return [tuple(sorted(sizes)) for sizes in found]


def tree_in_words(tree: Tree) -> Message:
    labels = (say("opens"), say("three-bets"), say("four-bets"))
    parts = [
        say("{raises} of {least:g}x to {most:g}x", raises=label, least=it[0], most=it[-1])
        if len(it) > 1
        else say("{raises} of {size:g}x", raises=label, size=it[0])
        for label, it in zip(labels, sizes_in(tree), strict=True)
        if it
    ]
    if chosen_texts(tree)[LIMPS.name] != "none":
        parts.append(say("limps"))
    if not parts:
        return say("The tree is all-in or fold.")
    return say("In the tree: {parts}, calls and pushes.", parts=parts)


def too_large(rules: Rules, limit: int) -> InputError:
    """Blames the widest choice, and offers each way of narrowing the tree."""
    ways = {}
    if rules.callers > AUTOMATIC.callers:
        ways[CALLERS.name] = say("Use the usual number of callers"), AUTO
    if rules.opens and len(rules.opens) > 1:
        ways[OPENS.name] = say("Keep one opening size"), _sizes_text(rules.opens[:1])
    if rules.threebets:
        ways[THREEBETS.name] = say("Use the usual three-bets"), AUTO
    if rules.limps == "any":
        ways[LIMPS.name] = say("Only the small blind limps"), "sb"
    if rules.flats in ("any", "blinds", AUTO):
        ways[FLATS.name] = say("Only the big blind calls"), "bb"
    reason = say(
        "This tree has more than the limit of {limit:count} decisions. Use fewer opening or "
        "three-bet sizes, or let fewer seats call a raise.",
        limit=limit,
    )
    repairs = [Repair(label, fields={name: text}) for name, (label, text) in ways.items()]
    return InputError(reason, next(iter(ways), OPENS.name), repairs=repairs)


def _texts(rules: Rules) -> dict[str, str]:
    kept = rules.realisation
    return {
        OPENS.name: _sizes_text(rules.opens),
        THREEBETS.name: _sizes_text(rules.threebets),
        FOURBETS.name: _sizes_text(rules.fourbets),
        FLATS.name: rules.flats.lower(),
        LIMPS.name: rules.limps.lower(),
        CALLERS.name: str(rules.callers),
        REALISATION.name: AUTO if kept is None else percent_text(kept),
        RAKE.name: percent_text(rules.rake),
        RAKE_CAP.name: f"{rules.rake_cap:.12g}",
    }


def _sizes_text(sizes: Multiples) -> str:
    return AUTO if sizes is None else " ".join(f"{size:g}x" for size in sizes) or "none"
