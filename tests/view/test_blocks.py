import json
import random

import numpy as np
import pytest

from pyapp.cards.deck import NAMES
from pyapp.view import blocks as b
from pyapp.view import charts, colours
from pyapp.view.grids import card_grid, filtered, gain_grid
from pyapp.view.page import EVERY_TAB, flattened, present
from pyapp.view.terminal import as_text
from tests import sample_blocks as samples


def counted_tabs(built):
    def tab(key):
        def build():
            built.append(key)
            yield b.Table(key, key, [b.Column("", [key])])

        return b.Tab(key, key.title(), build)

    return b.Tabs([*map(tab, ["why", "chips", "method"])])


@pytest.mark.parametrize(
    ("focus", "opened", "expected"),
    [
        ({}, "why", ["why"]),
        ({"tab": "chips"}, "chips", ["chips"]),
        ({"tab": "gone"}, "why", ["why"]),
        ({"tab": "chips", EVERY_TAB: "1"}, "chips", ["why", "chips", "method"]),
    ],
)
def test_only_the_open_tab_is_built_except_for_print(focus, opened, expected):
    built = []
    shown = present(counted_tabs(built), focus, "en")
    assert (shown["open"], built) == (opened, expected)
    assert [tab["key"] for tab in shown["tabs"] if tab["blocks"]] == expected


def test_an_export_finds_a_table_in_a_closed_tab_and_builds_no_more():
    built = []
    assert next(block for block in flattened([counted_tabs(built)]) if block.id == "chips").columns
    assert built == ["why", "chips"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_block_is_json(language):
    json.dumps(present(samples.solver(), {EVERY_TAB: "1"}, language), allow_nan=False)


def test_the_terminal_shows_the_seats_the_cards_and_every_tab():
    lines = [" ".join(line.split()) for line in as_text(samples.solver(3)).splitlines()]
    for line in [
        "BTN 12.5 bb Fold Button",
        "BB 30.5 bb 2.2 K♥ 9♣ You, To act",
        "Made hand: A♠ A♥ K♦ Q♣ (62%)",
        "9th: $1,333",
        "Gap 0.08% · 240 iterations",
    ]:
        assert line in lines


def test_only_the_visible_rows_are_asked_for_their_commands():
    shown = present(samples.hands(12), {"hands.page": "3"}, "en")
    assert [command["edit"]["row"] for command in shown["commands"]] == [10, 11]
    assert shown["columns"][3]["fractions"] == pytest.approx([10 / 11, 1])


def test_a_few_large_gains_do_not_leave_the_other_hands_pale():
    gains = np.concatenate([[900, 500, np.nan], np.linspace(-1, 1, 166)])
    grid = gain_grid("g", "", gains, samples.FOLD, samples.PUSH)
    assert 0.8 < grid.shading.reach <= 1
    assert [(cell.figure, cell.weight) for cell in grid.cells[1:4]] == [
        ("+500", 1),
        ("", 0),
        ("-1.00", 1),
    ]
    kept = [cell.key for cell in filtered(grid, {"AKs", "22"}).cells if not cell.dimmed]
    assert kept == ["AKs", "22"]


@pytest.mark.parametrize("value", [0, np.nan])
def test_a_grid_of_equal_or_missing_values_has_a_scale(value):
    assert card_grid("g", "", np.full(52, value)).shading.reach > 0


def test_each_card_has_its_own_value_and_a_dead_one_no_command():
    cells = {cell.key: cell for cell in samples.next_cards().cells}
    assert [cells[name].figure for name in ("2c", "As")] == ["10%", "100%"]
    assert cells["Qh"].command == b.focus_on(card=str(NAMES.index("Qh")))
    assert {key for key, cell in cells.items() if not cell.command} == {"9c", "6c", "2d"}


def test_a_figure_in_a_cell_has_at_most_five_characters():
    gains = np.geomspace(1e-4, 9e11, 169) * np.resize([1, -1], 169)
    gains[:6] = [9.996, 99.96, 999.6, 9_960, 999_600, -0.001]
    cells = gain_grid("g", "", gains, samples.FOLD, samples.PUSH).cells
    assert [cell.figure for cell in cells[:6]] == [
        "+10.0",
        "+100",
        "+1.0k",
        "+10k",
        "+1.0M",
        "0.00",
    ]
    assert max(len(cell.figure) for cell in cells) == 5


@pytest.mark.parametrize("sizes", range(1, 6))
def test_the_actions_on_offer_differ_in_colour(sizes):
    raises = [colours.action_colour("raise", rank=rank, sizes=sizes) for rank in range(sizes)]
    others = [*map(colours.action_colour, ["fold", "call"]), colours.action_colour("bet", True)]
    assert raises == sorted(raises)
    assert len({*raises, *others}) == sizes + 3


def test_different_names_never_share_a_label():
    chance = random.Random(1)
    for _ in range(200):
        names = ["".join(chance.choices("ab", [30, 1], k=chance.randint(9, 24))) for _ in range(20)]
        labels = charts.short_names(names)
        assert len(set(labels)) == len(set(names))
        assert max(map(len, labels)) <= charts.LONGEST_TICK + 1
