"""Saving, picking and comparing the user's own ranges in the real page."""

from playwright.sync_api import expect

from tests.e2e.axe import violations
from tests.e2e.visitor import PHONE

NAME = "<b>Bob</b>'s opens"
RIVER = {"board": "Ks9h5d2c2d", "pot": "10", "stack": "10"}


def test_a_phone_saves_compares_locks_and_picks_a_range(visit):
    app = visit(**PHONE)
    page, dialog = app.page, app.page.locator("#saved-things")
    names = dialog.locator(".pick strong")
    app.open("charts", format="headsup", depth="20")
    app.button("Compare my range").tap()
    dialog.get_by_label("Range", exact=True).fill("KK+, K?")
    expect(dialog).to_contain_text("“K?” is not a hand")
    dialog.get_by_label("Range", exact=True).fill("KK")
    dialog.get_by_role("button", name="Paint the range").tap()
    dialog.locator("[data-key='72o']").tap()
    expect(dialog).to_contain_text("18 combinations")
    dialog.get_by_label("Name", exact=True).fill(NAME)
    app.button("Use it").tap()
    page.locator("#toasts").get_by_role("button", name="Later").tap()  # Storage may be cleared.
    expect(app.block("my-range").locator("h2").first).to_be_in_viewport()
    expect(app.block("differences")).to_contain_text("a mistake")
    assert app.wait() == "done"
    assert app.link["_mine"] == "KK, 72o"
    assert "Bob" not in page.url
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    before = app.rows("differences")
    app.block("seat").get_by_role("button", name="BB").tap()
    expect(app.headline).to_contain_text("BB, after")
    assert app.wait() == "done"
    assert app.rows("differences") != before
    app.press("Stop comparing")
    expect(app.block("my-range")).to_have_count(0)

    app.open("postflop", oop="AsAhQsQh, JsJhTsTh", ip="KhQd8c7c", **RIVER)
    expect(app.box("ip").locator(".presets")).to_be_hidden()
    app.button("My ranges: OOP's range").tap()
    dialog.get_by_label("Name", exact=True).fill("Wraps")
    app.button("Save the range").tap()
    expect(names).to_have_text([NAME, "Wraps"])
    names.first.tap()
    expect(app.field("oop")).to_have_value("KK, 72o")
    assert app.fill(ip="QQ") == "done"
    expect(app.box("ip").locator(".presets")).to_be_visible()

    app.open("potcontrol", pot="10", stack="50", outs="9")
    app.open_form()
    app.button("My ranges: Made hand").tap()
    names.first.tap()
    expect(app.field("made")).to_have_value("KK, 72o")
    expect(app.field("outs")).to_have_value("")

    app.open("equity", hands="AhKh\nQsQd", board="2c3c4d5s9h")
    app.open_form()
    app.button("My ranges: Hands").tap()
    names.first.tap()
    expect(app.field("hands")).to_have_value("AhKh\nQsQd\nKK, 72o")

    app.open("preflop", stacks="10 10", opens="none")
    app.press("Lock and edit this range")
    app.button("My ranges").tap()
    expect(names).to_have_text([NAME])
    names.tap()
    expect(app.field("lock")).to_have_value("SB:KK, 72o")


def test_ranges_are_renamed_deleted_and_taken_to_another_device(app, visit, tmp_path):
    dialog = app.page.locator("#saved-things")
    names, name = dialog.locator(".pick strong"), dialog.get_by_label("Name", exact=True)
    app.open("postflop", oop="AA", ip="QQ", **RIVER)
    app.button("My ranges: OOP's range").click()
    for text in ("Aces", "Other"):
        name.fill(text)
        name.press("Enter")
        expect(dialog).to_contain_text(f"Saved “{text}”.")
    assert violations(app, "#saved-things") == []
    app.button("Edit: Other").click()
    name.fill("Aces")
    name.press("Enter")
    expect(dialog).to_contain_text("Another range is called “Aces”")
    name.fill(NAME)
    name.press("Enter")
    expect(names).to_have_text([NAME, "Aces"])
    dialog.get_by_role("button", name="Undo").click()
    expect(names).to_have_text(["Aces", "Other"])
    app.button("Delete: Aces").click()
    expect(names).to_have_text(["Other"])
    dialog.get_by_role("button", name="Undo").click()
    expect(names).to_have_text(["Aces", "Other"])
    app.page.keyboard.press("Escape")
    app.page.click("#saved")
    with app.page.expect_download() as download:
        app.button("Export all").click()
    download.value.save_as(tmp_path / "saved.json")

    other = visit()
    other.stall_python()
    other.go("#/equity")
    other.page.click("#saved")
    dialog = other.page.locator("#saved-things")
    dialog.locator("[type=file]").set_input_files(tmp_path / "saved.json")
    dialog.locator(".pick", has_text="Other").click()
    expect(dialog.get_by_label("Range", exact=True)).to_have_value("AA")
    dialog.get_by_label("Name", exact=True).fill("Best")
    other.button("Save the changes").click()
    expect(dialog.locator(".pick strong")).to_have_text(["Aces", "Best"])
