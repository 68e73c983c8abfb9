"""The way in: the home page, the navigation, and a first answer before Python has started."""

import re

from playwright.sync_api import expect

from pyapp.core.tool import all_tools
from tests.e2e.visitor import PHONE
from tests.matching import SAMPLES

LISTED = [name for name, tool in all_tools().items() if tool.listed]


def paste(app, text):
    app.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    app.page.locator("#anything").press("ControlOrMeta+v")


def routes(links):
    return sorted(links.evaluate_all("links => links.map(link => link.hash.slice(2))"))


def test_a_phone_sees_the_tools_and_their_examples_without_python(visit, finished_site):
    app = visit(**PHONE)
    app.stall_python()
    app.go()
    page = app.page
    expect(page.locator("#home h1")).to_contain_text("poker")
    expect(app.button("Choose files")).to_be_in_viewport(ratio=1)
    assert routes(page.locator("#home .jobs a")) == sorted(LISTED)

    for name in LISTED:
        page.tap("#menu")
        assert routes(page.locator("#tools a")) == sorted(LISTED)
        expect(page.locator("#tools a").last).to_be_in_viewport(ratio=1)
        page.tap(f"#tools [href='#/{name}']")
        expect(page.locator("#tools")).to_be_hidden()
        expect(page.locator(f"[data-tool={name}] #results > *").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("#language")
    expect(app.results).to_contain_text(re.compile("[ぁ-ん]"))
    assert app.state == "loading"

    page.tap(".brand")
    expect(page.locator("#home h1")).to_contain_text("ポーカー")
    page.tap("#home [href='manual/icm.html']")
    page.wait_for_url("**/manual/icm.html")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("text=Open this tool")
    expect(app.results.locator(".sentence").first).to_be_visible()


def test_the_box_keeps_what_it_is_given_and_opens_the_right_tool(app):
    page, tool = app.page, app.page.locator("#page")
    app.stall_python()
    app.go()
    paste(app, "Alice 5,000\nBob 3,000\nCy 4,000")
    expect(page.locator("#inbox[data-saved]")).to_contain_text("as soon as Python is ready")
    page.reload()
    expect(page.locator("#anything")).to_have_value(re.compile("Alice"))
    page.locator("#inbox [type=file]").set_input_files(SAMPLES / "payout-ranges.txt")
    expect(page.locator("#inbox[data-saved]")).to_contain_text("payout-ranges.txt")
    app.stop_scripts()
    page.reload()
    expect(tool).to_have_attribute("data-tool", "payouts", timeout=120_000)
    expect(app.field("fit")).to_have_value(re.compile("42,?000"))

    page.go_back()
    app.button("Open in the right tool").click()
    expect(tool).to_have_attribute("data-tool", "icm")
    expect(app.results).to_contain_text("Alice")

    page.click(".brand")
    paste(app, "see you on Tuesday")
    expect(page.locator("#inbox")).to_contain_text("not a hand history")
    expect(page.locator("#anything")).to_have_value("see you on Tuesday")
    page.locator("#anything").select_text()
    paste(app, (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8"))
    expect(tool).to_have_attribute("data-tool", "preflop")
    assert app.wait() == "done"

    page.click(".brand")
    paste(app, "500 300 200")
    page.locator("#toasts").get_by_role("button", name="Prize table").click()
    expect(app.field("fit")).to_have_value("500 300 200")
