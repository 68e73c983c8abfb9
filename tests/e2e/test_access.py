"""Phones, keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from pyapp.core.tool import load_tool, tool_names
from tests.e2e.axe import violations
from tests.e2e.visitor import PHONE

OPEN_EVERYTHING = """() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const toggle of document.querySelectorAll("#form [aria-expanded=false]")) toggle.click();
}"""


@pytest.mark.parametrize("tool", tool_names())
def test_axe_finds_nothing_in_light_or_dark(app, tool):
    app.open(tool)
    app.wait_for_charts()
    assert violations(app) == []
    app.page.emulate_media(color_scheme="dark")
    app.page.set_viewport_size(PHONE["viewport"])
    app.page.evaluate(OPEN_EVERYTHING)
    app.wait_for_charts()
    for chart in app.page.locator(".chart").all():
        expect(chart.locator("details tbody tr").first).to_be_visible()
    assert violations(app) == []


@pytest.mark.parametrize("tool", tool_names())
def test_no_example_scrolls_sideways_on_a_phone_in_either_language(visit, tool):
    app = visit(**PHONE)
    app.open(tool)
    for index in range(len(load_tool(tool).examples)):
        app.page.locator("#examples button").nth(index).click()
        for _ in ("English", "Japanese"):
            assert app.wait() == "done"
            assert app.page.evaluate("document.documentElement.scrollWidth") == 360
            app.page.click("#language")


def test_a_phone_gets_a_fitting_keyboard_and_sees_the_answer_from_the_form(visit):
    app = visit(**PHONE)
    app.open("payouts")
    expect(app.field("entrants")).to_have_attribute("inputmode", "numeric")
    expect(app.field("buyin")).to_have_attribute("inputmode", "decimal")
    expect(app.field("paid")).to_have_attribute("inputmode", "text")
    app.page.click(".more summary")
    expect(app.page.locator("#peek")).to_have_text(app.headline.locator(".sentence").inner_text())
    app.page.click("#peek")
    expect(app.headline).to_be_in_viewport()


def test_the_keyboard_alone_goes_from_a_tool_to_its_table(app):
    def tab_to(control):
        for _ in range(80):
            app.page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {control}")

    app.open("deal")
    tab_to(app.page.get_by_role("link", name="ICM"))
    app.page.keyboard.press("Enter")
    expect(app.button("Final table")).to_be_visible()
    tab_to(app.field("stacks"))
    app.page.keyboard.press("ControlOrMeta+a")
    app.page.keyboard.type("50 -30")
    assert app.wait() == "error"
    assert violations(app) == []
    app.page.keyboard.press("ControlOrMeta+a")
    app.page.keyboard.type("50 30 20")
    app.wait()
    tab_to(app.box("gamma").get_by_role("slider"))
    app.page.keyboard.press("Home")
    expect(app.field("gamma")).to_have_value("0")
    tab_to(app.button("Player 2"))
    app.page.keyboard.press("Enter")
    expect(app.headline).to_contain_text("Player 2")
    expect(app.button("Player 2")).to_be_focused()
