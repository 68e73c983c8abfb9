from playwright.sync_api import expect

from tests.e2e.axe import violations
from tests.e2e.test_preflop import KNOCKOUT
from tests.e2e.visitor import PHONE

SMALL_TARGETS = """root => [...root.querySelectorAll("button, input, textarea")].filter((part) => {
  const { width, height, right } = part.getBoundingClientRect();
  return Math.min(width, height) < 44 || right > innerWidth;
}).map((part) => part.outerHTML)"""


def test_a_live_table_is_entered_with_one_thumb(visit):
    app = visit(**PHONE)
    app.open("preflop", stacks="10 10")
    sheet = app.page.get_by_role("dialog")

    def tap(*names):
        for name in names:
            sheet.get_by_role("button", name=name, exact=True).tap()
            expect(sheet.and_(app.page.locator("[aria-busy]"))).to_have_count(0)

    def box(label):
        return sheet.get_by_label(label, exact=True)

    def check_page():
        assert sheet.evaluate(SMALL_TARGETS) == []
        assert violations(app, "dialog") == []

    app.button("Enter table").tap()
    tap("New table", "BB: remove", "BB: remove", "BB: remove")
    box("BTN: stack").press_sequentially("9000")
    tap("This hand")
    expect(sheet).to_contain_text("First enter the stacks of SB, BB.")
    expect(app.page.locator("#status.failed")).to_be_hidden()
    app.wait()
    app.page.reload()
    app.button("Enter table").tap()
    expect(box("BTN: stack")).to_have_value("9000")
    box("SB: stack").fill("7000")
    box("BB: stack").fill("lots")
    tap("This hand")
    expect(sheet).to_contain_text("“lots”")
    box("BB: stack").fill("12k")
    box("Big blind").fill("1000")
    tap("SB: dealer")
    expect(box("SB: stack")).to_have_value("12000")
    check_page()

    tap("This hand", "A", "J", "Offsuit")
    box("Raise to another size").fill("2200")
    tap("Raise")
    expect(sheet).to_contain_text("BTN raises to 2,200")
    check_page()
    tap("Step back", "All-in 7,000", "Fold", "Show the answer")
    assert app.wait() == "done"
    expect(app.headline).to_contain_text("after BTN pushes")
    expect(app.headline).to_be_in_viewport(ratio=1)
    assert [app.link[name] for name in ("hero", "cards", "played")] == ["BB", "AJo", "allin/fold"]

    app.button("Enter table").tap()
    tap("Next hand", "The table")
    expect(box("SB: stack")).to_have_value("9000")
    tap("Undo")
    expect(box("BB: stack")).to_have_value("9000")
    tap("Close")

    app.paste("stacks", KNOCKOUT)
    app.button("Enter table").tap()
    expect(box("BB: name")).to_have_value("Tamsin")
    tap("Close")
    app.fill(played="post/fold")
    app.page.evaluate("scrollTo(0, 0)")
    app.page.locator("#status button").tap()
    refusal = app.box("played").locator(".error")
    expect(refusal).to_contain_text("straddle")
    expect(refusal).to_be_in_viewport(ratio=1)
    place = refusal.bounding_box()
    assert place["y"] + place["height"] <= app.page.locator(".dock").bounding_box()["y"]
