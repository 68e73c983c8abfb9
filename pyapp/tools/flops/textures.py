"""Textures in words, and the menus that filter and sort the flops by them."""

from collections.abc import Iterator, Mapping

import numpy as np

from pyapp.cards.deck import RANKS
from pyapp.cards.flops import Texture, texture_of
from pyapp.core.tool import Focus
from pyapp.games.postflop.tree import Node
from pyapp.tools.flops.report import Report, frequencies_at
from pyapp.view.blocks import Button, Buttons, focus_on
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
    places = _places(report, _order(focus), node)
    return report.only(sorted(rows, key=places.__getitem__))


def menus(report: Report, focus: Focus) -> Iterator[Buttons]:
    for aspect, title in TITLES.items():
        asked, present = focus.get(aspect, ""), rows_by_kind(report, aspect)
        buttons = [
            Button(say("All flops"), focus_on(**{aspect: ""}), selected=asked not in KINDS[aspect])
        ]
        buttons += [
            Button(label, focus_on(**{aspect: kind}), selected=kind == asked)
            for kind, label in KINDS[aspect].items()
            if kind in present or kind == asked
        ]
        yield Buttons(aspect, title, buttons, "menu")


def order_menu(focus: Focus) -> Buttons:
    buttons = [
        Button(label, focus_on(sort=key), selected=key == _order(focus))
        for key, label in ORDERS.items()
    ]
    return Buttons("sort", say("Sort by"), buttons, "menu")


def _order(focus: Focus) -> str:
    return order if (order := focus.get("sort", "")) in ORDERS else "high"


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
