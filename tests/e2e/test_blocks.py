"""How the blocks are drawn, and what a finger, a mouse and a printer make of them."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from pyapp.forms.cards import card_field
from pyapp.view import blocks as b
from pyapp.view import charts
from pyapp.words import say
from tests import sample_blocks as samples
from tests.e2e.axe import violations
from tests.e2e.fingers import drag, middle, swipe_scrolls
from tests.e2e.gallery import Gallery
from tests.e2e.visitor import PHONE

BOXES = """(elements) => elements.map((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return { left, right, top, bottom, isCut: element.scrollWidth > element.clientWidth + 1 };
})"""
FILLER = b.Explanation("", ["Room to scroll."] * 25)


@pytest.fixture
def laptop(visit):
    return Gallery(visit(viewport={"width": 1280, "height": 800}))


@pytest.fixture
def phone(visit):
    return Gallery(visit(**PHONE))


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return (
        across > 0.5 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 0.5
    )


def pages_of(page, **options):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(**options)))


def test_seats_cards_rows_and_keys_run_their_commands(laptop):
    page = laptop.page
    laptop.draw(*samples.solver())
    for id in ("trail", "table-9", "actions", "gains", "hands"):
        expect(laptop.block(id)).to_be_in_viewport(ratio=1)
    expect(page.locator(".sentence .card.hearts")).to_have_text("K♥")
    expect(laptop.block("gains").locator(".close")).to_have_count(11)

    page.click('[data-seat="2"] button')
    laptop.block("hands").get_by_text("50%").first.click()
    page.keyboard.press("b")
    page.click('[data-block="next"] [data-key="9c"]')
    page.click('[data-block="next"] [data-key="As"]')
    laptop.block("cards").get_by_role("button").click()
    page.get_by_role("button", name="Allow").click()
    assert laptop.commands() == [
        b.focus_on(seat="MP"),
        b.edit("open", row=1),
        b.focus_on(node="b"),
        b.focus_on(card="51"),
        b.focus_on(who="made"),
        b.set_fields(callers="2"),
    ]


def test_a_button_that_is_redrawn_under_the_pointer_still_gets_the_click(laptop):
    laptop.draw(samples.actions("33%"))
    laptop.block("actions").get_by_text("Bet 75").hover()
    laptop.page.mouse.down()
    laptop.draw(samples.actions("34%"))
    laptop.page.mouse.up()
    assert laptop.commands() == [b.focus_on(node="r")]


def test_tabs_follow_the_keyboard_and_all_print(laptop):
    page = laptop.page
    laptop.draw(samples.tabs())
    page.get_by_role("tab", name="Why").press("ArrowLeft")
    assert laptop.commands() == [b.focus_on(tab="sheet")]
    laptop.draw(samples.tabs(), tab="sheet")
    expect(page.get_by_role("tab", selected=True)).to_be_focused()
    expect(laptop.block("calls")).to_have_count(0)

    page.evaluate("() => { window.print = () => { window.hasPrinted = true; }; }")
    page.keyboard.press("Control+p")
    page.wait_for_function("() => window.hasPrinted")
    page.emulate_media(media="print")
    expect(page.locator(".tab-title:visible")).to_have_text([t.title for t in samples.tabs().tabs])
    expect(laptop.block("calls")).to_be_visible()
    page.emulate_media(media="screen")
    expect(laptop.block("calls")).to_have_count(0)


def test_every_size_of_table_fits_a_phone_with_nothing_covered_or_cut(phone):
    phone.draw(*map(samples.poker_table, range(2, 11)))
    for count in range(2, 11):
        table = phone.block(f"table-{count}")
        boxes = table.locator(".plate, .bet, .dealt, .middle p").evaluate_all(BOXES)
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), count
        assert all(box["left"] >= 0 and box["right"] <= 360 for box in boxes)
        assert not any(box["isCut"] for box in table.locator(".plate > *").evaluate_all(BOXES))
        # From the hero, at the bottom, the seats go once round clockwise.
        plates = table.locator(".plate").evaluate_all(BOXES)
        places = np.array([p["left"] + p["right"] + 1j * (p["top"] + p["bottom"]) for p in plates])
        turns = np.angle((places - places.mean()) / (places[-1] - places.mean())) % (2 * np.pi)
        assert all(np.diff(turns[:-1]) > 0), count
        assert plates[-1]["bottom"] == max(plate["bottom"] for plate in plates)


def test_nine_players_calls_are_readable_on_a_phone_with_whole_names(phone):
    phone.draw(samples.calls())
    chart = phone.block("calls")
    expect(chart.locator("tbody .name")).to_have_text(samples.NAMES)
    expect(chart.locator("tbody tr").last.locator("td").nth(7)).to_have_text("80%")
    boxes = chart.locator(".scroller, td, th").evaluate_all(BOXES)
    assert not any(box["isCut"] for box in boxes)
    size = chart.locator("tbody td").last.evaluate("cell => getComputedStyle(cell).fontSize")
    assert float(size.removesuffix("px")) >= 10


def test_a_stacked_bar_is_whole_on_a_phone(phone):
    hands = samples.hands()
    columns = [replace(column, minor=bool(column.bar)) for column in hands.columns]
    phone.draw(replace(hands, columns=columns, stacked="Mix"))
    halves = phone.page.get_by_role("img", name="Fold 50%, All-in 50%").locator("span")
    fold, push = halves.evaluate_all(BOXES)
    assert fold["right"] - fold["left"] == pytest.approx(push["right"] - push["left"])
    assert fold["left"] + 80 < push["right"] <= 348


def test_a_large_chart_keeps_names_as_text_and_its_titles_inside_a_phone(phone):
    names = [*samples.NAMES, *"ABCDEF"]
    title = "The chance that each of the players finishes in this place, before the hand is dealt"
    heat = charts.heat_map(np.eye(15), charts.axis(title), charts.axis(""), names, names, ".0%")
    phone.draw(b.Chart("large", "", heat))
    phone.load_charts()
    labels = phone.page.locator(".ytick text").all_text_contents()
    assert len(set(labels)) == 15
    assert "<b>x</b>" in labels
    [box] = phone.page.locator(".xtitle").evaluate_all(BOXES)
    assert 0 < box["left"] < box["right"] < 360


def test_a_vertical_swipe_only_scrolls(phone):
    slider = b.Slider("lock", "Calls", 0.1, 0, 1, 0.05, "10%", b.edit("lock"))
    pad = card_field("board", say("Board"), say("Board"), [5]).pad.show("AsKd")
    phone.draw(FILLER, slider, samples.painted(), replace(pad, paint=b.edit("pad")), FILLER)
    track = phone.block("lock").locator(".track")
    for target in (track, *phone.page.locator(".board").all()):
        swipe_scrolls(phone.page, target, 0.7)
    assert phone.commands() == []
    expect(phone.page.get_by_role("slider")).to_have_value("0.1")

    drag(phone.page, middle(phone.page.locator('[data-key="Qs"]')), (100, 0))
    drag(phone.page, middle(track, 0.5), (200, 0))
    drag(phone.page, middle(phone.page.locator('[data-key="AA"]')), (52, 0), (0, 26))
    *moves, stroke = (command["edit"] for command in phone.commands())
    assert ({move["kind"] for move in moves}, moves[-1]["value"]) == ({"lock"}, 1)
    assert stroke == {"kind": "paint", "cells": ["AA", "AKs", "AQs", "KQs"], "weight": 0}


def test_two_quick_taps_count_as_two_before_the_view_has_caught_up(phone):
    slider = b.Slider("lock", "Calls", 0.1, 0, 1, 0.05, "10%", b.edit("lock"))
    phone.draw(samples.painted(), samples.hands(20), slider)
    cell, turner = phone.page.locator('[data-key="72o"]'), phone.page.get_by_label("Next page")
    for target in (cell, cell, cell, turner, turner, cell, phone.page.locator(".track")):
        target.tap()
    paint = [b.edit("paint", cells=["72o"], weight=weight) for weight in (1, 0, 1)]
    turns = [{"focus": {"hands.page": page}} for page in "23"]
    # After other input, which might have been Undo, a tap goes by what the grid shows.
    assert phone.commands() == [*paint, *turns, paint[0], b.edit("lock", value=0.5)]


def test_a_poster_copies_fills_the_screen_and_prints_alone_on_one_page(laptop):
    page, app = laptop.page, laptop.visitor
    laptop.draw(FILLER, samples.poster(2), FILLER)
    app.button("Copy as text").click()
    assert app.clipboard().split("\n\n") == [
        "Friday night deepstack\nEntries: 412 (58 rebuys)\nPrize pool: $47,000",
        "1st: $12,000\n2nd: $6,000",
        "Paid in cash at the desk.",
    ]

    app.button("Full screen").click()
    for places in (2, 27, 150):
        laptop.draw(FILLER, samples.poster(places), FILLER)
        room, used = page.locator(".stage :is(.prizes, ol)").evaluate_all(BOXES)
        assert not any(box["isCut"] for box in page.locator(".stage li").evaluate_all(BOXES))
        assert used["bottom"] <= room["bottom"] <= page.evaluate("innerHeight")
        assert used["bottom"] - used["top"] > 0.4 * (room["bottom"] - room["top"])
    app.button("Close").click()
    expect(page.locator(".stage")).to_have_count(0)

    page.evaluate("() => { window.print = () => {}; }")
    app.button("Print").click()
    assert [pages_of(page, format="A4"), pages_of(page, format="Letter", landscape=True)] == [1, 1]
    page.keyboard.press("Shift")
    assert pages_of(page, format="A4") > 1


def test_axe_finds_nothing_in_any_block(laptop):
    mixes = replace(samples.hands(), id="mixes", stacked="Strategy")
    every = [block for tab in samples.tabs().tabs[1:] for block in tab.build()]
    for scheme in ("light", "dark"):
        laptop.page.emulate_media(color_scheme=scheme)
        laptop.draw(*samples.solver(), *every, mixes, b.Notice("Right.", "good"))
        assert violations(laptop.visitor, "#results") == []
