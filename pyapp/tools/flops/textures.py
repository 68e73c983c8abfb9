"""Textures in words, and the menus that filter and sort the flops by them."""

from collections.abc import Iterator, Mapping

import numpy as np

from pyapp.cards.deck import RANKS
from pyapp.cards.flops import Texture, texture_of
from pyapp.core.tool import Focus
from pyapp.games.postflop.tree import Node
from pyapp.tools.flops.report import Report, frequencies_at
from pyapp.view.blocks import Buttons
from pyapp.view.choices import chosen_in, menu
from pyapp.words import Text, say

TITLES = {
    "high": say("High card"),
    "suits": say("Suits"),
    "pairing": say("Pairing"),
    "connectedness": say("Connectedness"),
}
KINDS: dict[str, Mapping[str, Text]] = {
    "high": {rank: say("{rank} high", rank=rank) for rank in reversed(RANKS)},
    "suits": {"rainbow": say("Rainbow"), "two-tone": say("Two-tone"), "monotone": say("Monotone")},
    "pairing": {"unpaired": say("Unpaired"), "paired": say("Paired"), "trips": say("Trips")},
    "connectedness": {
        "disconnected": say("Disconnected"),
        "semi-connected": say("Semi-connected"),
        "connected": say("Connected"),
    },
}
ORDERS = {**TITLES, "bets": say("Most betting"), "ev": say("EV"), "equity": say("Pot equity")}


def rows_by_kind(report: Report, aspect: str) -> dict[str, list[int]]:
    """The kinds of this aspect that any flop has."""
    kinds = [getattr(texture_of(flop.board), aspect) for flop in report.flops]
    rows = {kind: [at for at, own in enumerate(kinds) if own == kind] for kind in KINDS[aspect]}
    return {kind: members for kind, members in rows.items() if members}


def chosen(report: Report, focus: Focus, node: Node) -> Report:
    """The flops that pass the filters, in the order asked for."""
    rows = [*range(len(report.flops))]
    for aspect in Texture._fields:
        if (kind := focus.get(aspect, "")) in KINDS[aspect]:
            passing = set(rows_by_kind(report, aspect).get(kind, ()))
            rows = [row for row in rows if row in passing]
    places = _places(report, chosen_in(focus, "sort", ORDERS), node)
    return report.only(sorted(rows, key=places.__getitem__))


def menus(report: Report, focus: Focus) -> Iterator[Buttons]:
    for aspect, title in TITLES.items():
        offered = {*rows_by_kind(report, aspect), focus.get(aspect)}
        kinds = {kind: label for kind, label in KINDS[aspect].items() if kind in offered}
        yield menu(aspect, title, {"": say("All flops"), **kinds}, focus)
    yield menu("sort", say("Sort by"), ORDERS, focus)


def _places(report: Report, order: str, node: Node) -> list[float]:
    if order in KINDS:
        kinds = [*KINDS[order]]
        return [kinds.index(getattr(texture_of(flop.board), order)) for flop in report.flops]
    if order == "bets":
        values = frequencies_at(node, report.table("chances"))[:, 1 + node.faces_bet :].sum(axis=1)
    else:
        values = report.table(order)[:, node.player]
    places: list[float] = np.nan_to_num(-values).tolist()
    return places
