from playwright.sync_api import expect

from tests.e2e.visitor import PHONE


def pick(app, block, *keys):
    for key in keys:
        app.block(block).locator(f'[data-key="{key}"]').tap()
        app.wait()


def test_a_three_way_spot_is_built_by_tapping(visit):
    """The equities are those of the case three-before-the-flop."""
    app = visit(**PHONE)
    app.open("equity", hands="any; any")
    app.block("players").get_by_role("button", name="Pick cards").tap()
    pick(app, "picker", "As", "Ks")
    expect(app.headline).to_contain_text("67.0%")
    app.block("equities").locator("tbody tr").nth(1).tap()
    app.press("Paint the range")
    expect(app.block("picker")).to_contain_text("player 2")
    pick(app, "picker", "QQ")
    expect(app.block("equities")).to_contain_text("QQ")
    pick(app, "picker", "QQ")
    expect(app.block("picker")).to_contain_text("Paint at least one hand")
    pick(app, "picker", "JJ")
    expect(app.block("equities")).to_contain_text("JJ")
    expect(app.block("equities")).not_to_contain_text("QQ")
    app.block("players").get_by_role("button", name="Pick cards").tap()
    pick(app, "picker", "Qh", "Qd")
    app.press("Add a player")
    expect(app.block("picker")).to_contain_text("player 3")
    pick(app, "picker", "Jc", "Tc")
    expect(app.headline).to_contain_text("40.2%")
    assert [row[1] for row in app.rows("equities")] == ["40.21%", "41.05%", "18.74%"]
    assert app.page.evaluate("document.documentElement.scrollWidth") == 360

    assert app.fill(board="9c6c2d") == "done"
    app.block("next-card").locator('[data-key="Qs"]').click()
    expect(app.field("board")).to_have_value("9c6c2dQs")
