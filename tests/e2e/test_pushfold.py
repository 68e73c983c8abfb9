from playwright.sync_api import expect

from tests.e2e.visitor import PHONE
from tests.matching import SAMPLES


def cell(app, hand):
    return app.block("range").locator(f'[data-key="{hand}"]')


def test_from_a_pasted_hand_history_to_a_range(visit):
    app = visit(**PHONE)
    app.open("pushfold")
    assert app.paste("stacks", (SAMPLES / "888poker.txt").read_text(encoding="utf-8-sig")) == "done"
    expect(app.headline).to_contain_text("First in, BTN (Ibex2001) pushes")
    for name, text in {"sb": "2500", "bb": "5000", "ante": "600"}.items():
        expect(app.field(name)).to_have_value(text)
    expect(app.box("stacks")).to_contain_text("Ibex2001 raised to 11,000 without going all-in")
    expect(cell(app, "KJo")).to_have_attribute("aria-selected", "true")
    assert [row[1] for row in app.rows("seats")][-2:] == ["drum.major", "4leafOtter"]

    app.block("calls").get_by_role("button", name="BB v BTN").tap()
    expect(app.headline).to_contain_text("BB (4leafOtter) calls")
    cell(app, "AA").tap()
    expect(app.results).to_contain_text("With AA, calling gains")
    expect(app.results).to_contain_text("It needs")
    expect(app.block("chip-range")).to_be_visible()
    app.block("range-text").get_by_role("button").tap()
    copied = app.clipboard()
    assert "+, A" in copied
    expect(app.block("range-text")).to_contain_text(copied)
    assert app.page.evaluate("document.documentElement.scrollWidth") == 360


def test_painting_a_lock_changes_the_answer_to_it(app):
    app.open("pushfold", stacks="10 10")
    # HoldemResources' heads-up chart pushes 58.4%.
    expect(app.headline).to_contain_text("SB pushes 58.")
    app.press("Lock and edit this range")
    expect(app.button("Finish painting")).to_be_visible()
    assert app.field("lock").input_value().startswith("SB:22+, A2s+")

    app.fill(lock="SB:AA")
    expect(app.block("calls")).to_contain_text("0.5%")
    cell(app, "AKs").hover()
    app.page.mouse.down()
    for hand in ("AQs", "AJs"):
        cell(app, hand).hover()
    app.page.mouse.up()
    expect(app.field("lock")).to_have_value("SB:AA, AJs+")
    expect(app.block("range-text")).to_contain_text("AA, AJs+")
    cell(app, "AA").click()
    expect(app.field("lock")).to_have_value("SB:AJs+")
    expect(app.block("calls")).not_to_contain_text("0.5%")

    app.press("Unlock this spot")
    expect(app.field("lock")).to_have_value("")
    expect(app.headline).to_contain_text("SB pushes 58.")
