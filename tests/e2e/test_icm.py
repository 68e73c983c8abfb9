import random

from playwright.sync_api import expect

from tests.matching import SAMPLES, all_cases

TEN = all_cases()["icm/ten-players"]["fields"]


def test_the_2016_wsop_final_table_typed_in(app):
    app.open("icm")
    expect(app.headline).to_contain_text("1,274.45")
    app.block("gamma").get_by_role("slider").press("ArrowRight")
    expect(app.field("gamma")).to_have_value("0.26")
    assert app.fill(**all_cases()["icm/wsop-2016"]["fields"]) == "done"
    expect(app.headline).to_contain_text("4,089,787")

    app.press("Player 8")
    expect(app.headline).to_contain_text("1,677,554")
    expect(app.block("bubble")).to_contain_text("Before blinds and antes, Player 8 needs")

    app.press("Solve push/fold")
    expect(app.field("bb")).to_have_value("2000000")
    assert app.wait() == "done"


def test_stop_keeps_the_estimate_and_the_link_reproduces_it(app, visit):
    app.open("icm", **TEN)
    app.type(method="montecarlo", trials="1000000000")
    expect(app.block("convergence")).to_be_visible()
    expect(app.headline).to_contain_text("trials")
    app.press("Stop")
    expect(app.field("trials")).not_to_have_value("1000000000")
    trials = app.field("trials").input_value()
    expect(app.headline).to_contain_text(f"after {int(trials):,} trials")
    app.page.wait_for_url(f"**trials={trials}*")

    friend = visit()
    friend.page.goto(app.page.url)
    assert friend.wait() == "done"
    assert friend.rows("equities") == app.rows("equities")


def test_ten_thousand_players_with_paging_search_and_stop(app):
    chooser = random.Random(0)
    stacks = "\n".join(f"p{number}x: {chooser.randint(1000, 90000)}" for number in range(10_000))
    app.open("icm", stacks="2 1", payouts="50000\n9000 x 9\n700 x 90\n100 x 1400")
    assert app.paste("stacks", stacks) == "done"
    table = app.block("equities")
    expect(table).to_contain_text("1 / 400")
    table.get_by_label("Next page").click()
    expect(table.locator("tbody th").first).to_have_text("p25x")
    table.get_by_label("Search").fill("p9876x")
    expect(table.locator("tbody th")).to_have_text(["p9876x"])

    app.type(method="montecarlo", trials="1000000000")
    expect(app.block("convergence")).to_be_visible()
    app.press("Stop")
    expect(app.field("trials")).not_to_have_value("1000000000")
    expect(app.headline).to_contain_text(f"after {int(app.field('trials').input_value()):,} trial")


def test_a_pasted_hand_asks_how_many_are_left(app):
    app.open("icm", stacks="2 1", payouts="500\n300\n100 x 18")
    app.paste("stacks", (SAMPLES / "ggpoker.txt").read_text(encoding="utf-8-sig"))
    expect(app.results).to_contain_text("How many players are left")
    assert app.fill(remaining="25", average="30000") == "done"
    expect(app.block("outlook")).to_be_visible()
    expect(app.results).not_to_contain_text("How many players are left")
