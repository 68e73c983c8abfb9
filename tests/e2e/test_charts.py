"""Looking up charts in the real page."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.visitor import PHONE


def pick(app, row, name):
    app.block(row).get_by_role("button", name=name, exact=True).click()
    expect(app.block(row).locator("[aria-current]")).to_have_text(name)


@pytest.mark.cold
def test_a_phone_looks_up_copies_and_prints_without_python(visit):
    app = visit(**PHONE)
    page, asked = app.page, []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    app.stall_python()
    app.go()
    page.tap("#home .formats >> text=Spin")
    expect(app.headline).to_contain_text("BTN, first in: raises to 2")
    assert app.wait() == "done"
    expect(page.locator("#status")).to_be_hidden()
    charts = {name for name in asked if name.endswith(".chart")}
    assert charts <= {"spin-25.chart", "spin-30.chart", "spin-40.chart"}

    pick(app, "seat", "BB")
    pick(app, "against", "BTN")
    page.tap("[data-key=AA]")
    expect(app.block("hand")).to_contain_text(re.compile(r"Fold · 0%0.00 · a mistake"))
    expect(app.block("range").locator(".board")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    app.block("actions").get_by_role("button", name="Raise to").tap()
    expect(app.headline).to_contain_text("BTN, after BTN raises to 2, BB raises to 6")
    pick(app, "depth", "15")
    expect(app.headline).to_contain_text("BTN, after BTN raises to 2, BB pushes")
    expect(app.results).to_contain_text("This is the nearest")
    pick(app, "depth", "100")
    expect(app.headline).to_contain_text("BTN, after BTN raises to 2.5, BB raises to 10")
    app.wait()
    page.reload()
    expect(app.block("hand")).to_contain_text("AA")
    app.back()
    expect(app.results).to_contain_text("Spin, 15 BB")

    pick(app, "notation", "GTO+")
    app.block("text-call").get_by_role("button", name="Copy").tap()
    assert app.clipboard() == app.block("text-call").locator("pre").text_content().strip() != ""
    pick(app, "format", "9-max")
    app.press("Every seat on one sheet")
    expect(app.block("sheet").locator(".board")).to_have_count(8)
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
    page.tap("#language")
    expect(app.headline).to_contain_text("ファーストイン")


def test_a_chart_leads_on_to_the_solvers_and_a_bad_link_can_be_mended(app):
    tool = app.page.locator("#page")
    assert app.open("charts", format="spin", depth="500", _spot="BTN raise/BB") == "error"
    expect(app.box("depth")).to_contain_text("“500” is not a choice")
    assert app.fill(depth="20") == "done"
    app.press("Call, and solve the flop")
    expect(tool).to_have_attribute("data-tool", "postflop")
    expect(app.field("pot")).to_have_value("4.5")
    expect(app.box("board")).to_contain_text("Enter this next.")
    app.box("board").locator('[data-key="Kc"]').click()
    expect(app.box("board")).to_contain_text("This has 1 card.")
    expect(app.field("board")).to_have_attribute("aria-invalid", "false")
    expect(app.page.locator("#status.failed")).to_be_hidden()
    app.back()
    expect(app.field("board")).to_have_value("")
    app.back()
    app.button("Equity of the ranges").click()
    expect(tool).to_have_attribute("data-tool", "equity")
    assert app.wait() == "done"
    app.back()
    app.button("Add real stacks or prizes").click()
    expect(tool).to_have_attribute("data-tool", "preflop")
    assert app.wait() == "done"
    expect(app.headline).to_contain_text("BB, after BTN raises to 2")
    assert app.link["start"] == "chart"


def test_a_damaged_chart_is_named_and_can_be_fetched_again(app):
    app.stall_python()
    app.page.context.route("**/spin-20.chart", lambda route: route.fulfill(body="<html>"))
    app.open("charts", format="spin", depth="20")
    expect(app.results).to_contain_text("spin-20.chart is missing or damaged")
    app.page.context.unroute("**/spin-20.chart")
    app.press("Retry")
    expect(app.headline).to_contain_text("BTN, first in")
