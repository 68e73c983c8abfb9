"""The figures are those of tests/cases/potcontrol.json and potcontrol_stakes.json."""

from playwright.sync_api import expect

from tests.e2e.visitor import PHONE

EXAMPLES = {
    "Limit stud (7.1)": ("the draw raises all-in to 120", "297.00"),
    "Short stacks (7.2)": ("bets 50 all-in and the draw calls", "37.88"),
    "Wait for a safe card (7.2)": ("checks and the draw checks", "2150/33"),
    "Deep stacks (7.2)": ("bets 100 and the draw calls", "95.45"),
    "Real cards": ("checks and the draw checks", "61.06"),
    "Omaha": ("the draw bets 100", "42.32"),
    "Bubble pressure": ("bets 100 and the draw folds", "1.06"),
    "Risk-averse sizing": ("and the draw calls", "sure chips"),
    "Pot-limit (7.3)": ("bets 23.26 and the draw calls", "72.20"),
}


def test_each_example_is_one_tap_away_and_the_slider_tries_another_bet(app):
    app.open("potcontrol")
    for title, texts in EXAMPLES.items():
        assert app.press(title) == "done"
        for text in texts:
            expect(app.headline).to_contain_text(text)
        assert app.block("chips").count() == (title == "Bubble pressure")
        assert app.block("gammas").count() == (title == "Risk-averse sizing")
    app.page.get_by_role("tab", name="Other stacks").click()
    app.block("lines").wait_for()
    app.wait_for_charts()
    assert [row[0] for row in app.rows("lines")] == [
        "Up to 1",
        "1 to 2.57",
        "2.57 to 8.71",
        "From 8.71",
    ]

    app.block("bet").get_by_role("slider").press("End")
    expect(app.block("bet")).to_contain_text("100 earns -4.55")
    expect(app.block("try")).to_contain_text("a bet of 100 earns 95.45")
    app.page.wait_for_url("**_bet=100*")

    app.button("See pot control with the cards face down").click()
    app.page.wait_for_url("**#/postflop*")
    expect(app.field("board")).to_have_value("9c6c2d")


def test_cards_are_tapped_on_a_phone(visit):
    app = visit(**PHONE)
    app.open("potcontrol", pot="100", stack="400", outs="15")
    for name, cards in {"made": "Ah Ad", "draw": "8c 7c", "board": "9c 6c 2d"}.items():
        app.box(name).get_by_role("button", name="Pick cards").tap()
        typed = ""
        for card in cards.split():
            app.box(name).locator(f'[data-key="{card}"]').tap()
            typed += card
            expect(app.field(name)).to_have_value(typed)
    expect(app.field("outs")).to_have_value("")
    assert app.wait() == "done"
    expect(app.headline).to_contain_text("61.06")
    assert app.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    app.box("board").locator('[data-key="Ah"]').tap()
    expect(app.box("board")).to_contain_text("Ah is used twice")
    app.box("board").locator('[data-key="Ah"]').tap()
    expect(app.field("board")).to_have_value("9c6c2d")
    assert app.wait() == "done"
