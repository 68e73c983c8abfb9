"""What the view's buttons and its painted grid do to the fields."""

from pyapp.cards.ranges import CLASS_OF, by_class
from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event
from pyapp.games.stakes import Icm
from pyapp.panels.range_grid import painted
from pyapp.reading.lists.writing import stacks_text
from pyapp.tools.pushfold.fields import TOURNAMENT
from pyapp.tools.pushfold.locks import locked_range, range_text, shown_range, with_lock
from pyapp.tools.pushfold.solve import Solution


def lock(solution: Solution, texts: Texts, event: Event) -> Change:
    """Hold a spot to the range that it has now, with any painted cells, and go on painting."""
    name, text = event["spot"], texts.get("lock", "")
    # The text may be a stroke ahead of the solution.
    weights = locked_range(text, name)
    if weights is None:
        spot = solution.scenario.table.spots.get(name)
        if spot is None:
            return Change({})
        weights = shown_range(solution.play, solution.scenario.locks, spot)[CLASS_OF]
    hands = range_text(by_class(painted(weights, event.get("cells", ()), event.get("weight", 1))))
    return Change({"lock": with_lock(text, name, hands)}, {"spot": name, "paint": name})


def unlock(_solution: Solution, texts: Texts, event: Event) -> Change:
    return Change({"lock": with_lock(texts.get("lock", ""), event["spot"], None)}, {"paint": ""})


def carry_to_icm(solution: Solution, texts: Texts, _event: Event) -> Change:
    scenario = solution.scenario
    others = scenario.stakes.others.tolist() if isinstance(scenario.stakes, Icm) else []
    names = [name or seat for name, seat in zip(scenario.names, scenario.seats, strict=True)]
    stacks = stacks_text([*scenario.table.stacks, *others], names + [""] * len(others))
    prizes = {field.name: texts.get(field.name, "") for field in TOURNAMENT.all[:5]}
    return Change({"stacks": stacks, **prizes}, tool="icm")


EDITS = {"lock": lock, "paint": lock, "unlock": unlock, "icm": carry_to_icm}
