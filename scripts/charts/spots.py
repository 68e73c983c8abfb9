"""The decisions that a chart shows, and all that the page needs to show them without Python."""

from collections.abc import Collection, Iterator

from pyapp.games.charts import LISTED_REACH
from pyapp.games.charts.file import Header
from pyapp.games.preflop import Node, Solution, cfr
from pyapp.panels.preflop_ranges import hand_shares
from pyapp.panels.preflop_words import words_at
from pyapp.tools.charts.lines import called_pot, key_of, steps_of

UNTAKEN = 2 * cfr.RARE
"""The range of an action that is taken less often is largely a guess at who would err so."""
USED = 0.01
"""An action that fewer hands take has no range worth carrying to another tool."""


def spots_in(solution: Solution) -> list[Node]:
    """The common decisions, each answer to a first action even if the solution never takes it,
    and a raiser's answer to any one re-raise."""

    def is_shown(node: Node) -> bool:
        # With room for the rounding of the frequencies.
        if solution.reach(node) >= 0.99 * LISTED_REACH or len(steps := steps_of(node)) < 2:
            return True
        opening, taken = steps[0]
        is_answer = len(steps) == 2 and opening.seat == node.seat
        return is_answer and bool(solution.frequencies(opening)[taken] >= USED)

    return [*filter(is_shown, solution.decisions)]


def is_off_path(solution: Solution, node: Node) -> bool:
    """Whether it follows an action that the solution hardly ever takes."""
    return any(solution.frequencies(before)[taken] < UNTAKEN for before, taken in steps_of(node))


def described(solution: Solution, node: Node, spots: Collection[Node]) -> Header:
    """`web/types/charts.d.ts` says what each part is."""
    steps = steps_of(node)
    others = [before.seat for before, _ in steps if before.seat != node.seat]
    return {
        "key": key_of(node),
        "index": node.index,
        "seat": node.seat,
        "against": others[0] if others else None,
        "line": [{"seat": before.seat} | _words(before, taken) for before, taken in steps],
        "actions": [*_actions(solution, node, spots)],
        "onward": _onward(solution, node),
        "is_rare": is_off_path(solution, node),
        "reach": float(f"{solution.reach(node):.2g}"),
        "gap": round(solution.gap_at(node), 3),
    }


def _actions(solution: Solution, node: Node, spots: Collection[Node]) -> Iterator[Header]:
    shares, frequencies = hand_shares(solution, node), solution.frequencies(node)
    for taken, (words, child) in enumerate(zip(words_at(node), node.children, strict=True)):
        yield _words(node, taken) | {
            "colour": words.colour,
            "share": round(float(shares[taken]), 3),
            "frequency": round(float(frequencies[taken]), 4),
            "next": _next(child, spots),
        }


def _words(node: Node, taken: int) -> Header:
    label = words_at(node)[taken].label
    return {"word": label.template.split()[0].lower(), **label.values}


def _next(node: Node, spots: Collection[Node]) -> int | str:
    """A seat that seldom gets to act is passed over, as if it folded."""
    while node.actions and node not in spots and node.seat not in node.entered:
        node = node.children[0]
        if not node.actions:
            return "rare"
    return node.index if node in spots else "rare" if node.actions else "end"


def _onward(solution: Solution, node: Node) -> list[str]:
    if not (ending := called_pot(node)) or len(ending.state.in_hand) < 2:
        return []
    if any(hand_shares(solution, at)[taken] < USED for at, taken in steps_of(ending)):
        return []
    plays_flop = len(ending.state.in_hand) == 2 and not ending.state.is_over
    return ["postflop"] * plays_flop + ["equity"]
