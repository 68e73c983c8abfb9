"""Every tool on a phone, a laptop and paper, by touch, by keyboard and to a screen reader."""

import json

import pytest
from playwright.sync_api import expect

from pyapp.core.tool import all_tools
from tests.e2e.axe import violations
from tests.e2e.fingers import drag, middle, swipe_scrolls
from tests.e2e.visitor import PHONE

LISTED = {name: tool for name, tool in all_tools().items() if tool.listed}
OPEN_EVERYTHING = """() => {
    document.querySelector("#scenario[aria-expanded=false]")?.click();
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const toggle of document.querySelectorAll("#form [aria-expanded=false]")) toggle.click();
}"""


def each_tab(app):
    """Opens the tabs one after another, and yields each one's name."""
    for tab in app.page.locator("[data-tab]").all()[1:]:
        tab.click()
        expect(app.page.get_by_role("tabpanel", name=tab.inner_text(), exact=True)).to_be_visible()
        app.wait()
        yield tab.inner_text()


def bottom_of(element):
    return element.evaluate("element => element.getBoundingClientRect().bottom + scrollY")


def width_of(app):
    return app.page.evaluate("document.documentElement.scrollWidth")


def test_on_a_laptop_each_workspace_fits_the_screen_and_axe_finds_nothing(visit):
    app = visit(viewport={"width": 1280, "height": 800})
    for tool in LISTED:
        assert app.open(tool) == "done", tool
        for part in app.page.locator("#results > .headline, .workspace .block").all():
            assert 0 < bottom_of(part) <= 800, tool
        app.wait_for_charts()
        assert violations(app) == [], tool
        for tab in each_tab(app):
            assert violations(app, ".tabs") == [], (tool, tab)


def test_on_a_dark_phone_in_japanese_the_answer_is_first_and_axe_finds_nothing(visit):
    app = visit(**PHONE, color_scheme="dark", locale="ja")
    for tool in LISTED:
        assert app.open(tool) == "done", tool
        assert 0 < bottom_of(app.headline.locator(".sentence")) <= 740, tool
        for tab in each_tab(app):
            assert width_of(app) == 360, (tool, tab)
        app.page.evaluate(OPEN_EVERYTHING)
        expect(app.page.locator(".pad:not([hidden]) .board:empty")).to_have_count(0)
        app.wait_for_charts()
        for chart in app.page.locator(".chart").all():
            expect(chart.locator("details tbody tr").first).to_be_visible()
        assert violations(app) == [], tool


@pytest.mark.cold
def test_no_example_scrolls_sideways_on_a_phone_in_either_language(visit):
    """It is cold so that every example is solved once on the shipped runtime."""
    app = visit(**PHONE)
    for name, tool in LISTED.items():
        app.open(name)
        for index in range(len(tool.examples)):
            if name != "charts":  # It opens on its one example, and has no row of them.
                app.page.locator("#examples button").nth(index).click()
            assert (app.wait(), width_of(app)) == ("done", 360), (name, index)
            app.page.click("#language")
            assert (app.wait(), width_of(app)) == ("done", 360), (name, index)


def test_a_phone_gets_a_fitting_keyboard_and_sees_the_answer_from_the_form(visit):
    app = visit(**PHONE)
    app.open("payouts")
    expect(app.field("entrants")).to_have_attribute("inputmode", "numeric")
    expect(app.field("paid")).to_have_attribute("inputmode", "text")
    app.page.evaluate(OPEN_EVERYTHING)
    expect(app.page.locator("#peek")).to_have_text(app.headline.locator(".sentence").inner_text())
    app.page.click("#peek")
    expect(app.headline).to_be_in_viewport()


def test_pads_scroll_under_a_swipe_count_quick_taps_and_keep_undo_in_reach(visit):
    app = visit(**PHONE)
    app.open("postflop", board="2c3d7h8sJc", oop="AA", ip="KK", pot="2", stack="2")
    app.box("board").get_by_role("button", name="Pick cards").tap()
    app.box("oop").get_by_role("button", name="Paint the range").tap()
    swipe_scrolls(app.page, app.box("board").locator('[data-key="9c"]'))
    cell = app.box("oop").locator('[data-key="QQ"]')
    swipe_scrolls(app.page, cell)
    # Both taps land before Python has heard of the first.
    cell.evaluate("cell => { cell.click(); cell.click(); }")
    drag(app.page, middle(app.box("oop").locator('[data-key="AKs"]')), (26, 0))
    expect(app.field("oop")).to_have_value("AA, AQs+")
    expect(app.field("board")).to_have_value("2c3d7h8sJc")

    undo = app.page.locator("#near-undo")
    expect(undo).to_be_in_viewport(ratio=1)
    undo.tap()
    expect(app.field("oop")).to_have_value("AA")


def test_print_shows_every_tab_or_else_the_refusal(visit):
    app = visit(**PHONE)
    app.open("icm", stacks="50 30 20", payouts="70 30")
    titles = app.page.locator("[data-tab]").all_inner_texts()
    app.page.evaluate("() => { window.print = () => { window.hasPrinted = true; }; }")
    app.page.keyboard.press("Control+p")
    app.page.wait_for_function("() => window.hasPrinted")
    app.page.emulate_media(media="print")
    expect(app.page.locator(".tab-title:visible")).to_have_text(titles)
    expect(app.page.locator(".closed .canvas .scatterlayer .trace").first).to_be_visible()

    app.page.emulate_media(media="screen")
    assert app.open("icm", stacks="50 -30", payouts="70 30") == "error"
    refusal = app.page.locator('[data-field="stacks"] .error').first.text_content()
    app.page.emulate_media(media="print")
    expect(app.results).to_be_hidden()
    assert f"Stacks {refusal}" in " ".join(app.page.inner_text("main").split())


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


@pytest.mark.parametrize("tool", ["charts", "preflop"])
def test_a_small_change_does_not_restyle_the_whole_page(browser, app, tool):
    """It would if a `:has()` rule were anchored on a large part. Plotly makes hundreds a chart."""
    app.open(tool)
    app.wait_for_charts()
    browser.start_tracing(page=app.page, categories=["devtools.timeline"])
    app.page.evaluate(
        """() => {
        const parts = document.querySelectorAll("body, #status, #results, .field, .sentence");
        for (const part of parts) {
            const added = part.appendChild(document.createElement("span"));
            getComputedStyle(added).color;
            added.remove();
        }
    }"""
    )
    events = json.loads(browser.stop_tracing())["traceEvents"]
    counts = [event["args"].get("elementCount", 0) for event in events]
    assert 0 < max(counts) < 100
