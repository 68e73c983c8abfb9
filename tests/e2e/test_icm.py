import random

from playwright.sync_api import expect

from tests.e2e.visitor import PHONE
from tests.matching import SAMPLES, all_cases

TEN = all_cases()["icm/ten-players"]["fields"]
WATCH_TRIALS = """() => new Promise((resolve) => {
  window.trialsSeen = [];
  const results = document.querySelector("#results");
  new MutationObserver(() => {
    const trials = Number(results.textContent.match(/after ([\\d,]+)/)?.[1].replaceAll(",", ""));
    if (trials && trials !== trialsSeen.at(-1)) trialsSeen.push(trials);
    if (trialsSeen.length > 3) resolve();
  }).observe(results, { subtree: true, childList: true, characterData: true });
})"""


def test_the_2016_wsop_final_table_typed_in(app):
    app.open("icm")
    expect(app.headline).to_contain_text("1,274.45")
    tabs = app.results.locator("[data-tab]").all_text_contents()
    assert tabs.index("Calling an all-in") < tabs.index("Risk aversion")
    expect(app.field("gamma")).to_have_value("0.25")
    wsop = all_cases()["icm/wsop-2016"]["fields"]
    assert app.fill(stacks=wsop["stacks"], payouts=wsop["payouts"]) == "done"
    expect(app.headline).to_contain_text("4,089,787")
    expect(app.field("gamma")).to_have_value("")

    app.press("Player 8")
    expect(app.headline).to_contain_text("1,677,554")
    app.page.click('[data-tab="calling"]')
    expect(app.results).to_contain_text("Before blinds and antes, Player 8 needs")

    app.button("Solve preflop").click()
    expect(app.field("bb")).to_have_value("2000000")


def test_stop_keeps_the_estimate_and_the_link_reproduces_it(app, visit):
    app.open("icm", **TEN)
    app.type(method="montecarlo", trials="1000000000")
    expect(app.block("convergence")).to_be_visible()
    app.page.click('[data-tab="curve"]')
    app.page.evaluate(WATCH_TRIALS)
    app.type(gamma="0.6")
    expect(app.block("gamma")).to_contain_text("Gamma 0.60 fits")
    app.block("gamma").get_by_role("slider").press("ArrowRight")
    expect(app.block("gamma")).to_contain_text("Gamma 0.61 fits")
    seen = app.page.evaluate("trialsSeen")
    assert seen == sorted(seen), "Gamma started the trials again."
    app.page.click('[data-tab="equities"]')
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
    app.page.click('[data-tab="curve"]')
    expect(app.block("outlook")).to_be_visible()
    expect(app.results).not_to_contain_text("How many players are left")


def test_a_pasted_knockout_is_about_the_player_dealt_to_on_a_phone(visit):
    app = visit(**PHONE)
    app.open("icm", stacks="2 1", payouts="500 300 200")
    expect(app.headline).to_be_in_viewport()
    app.paste("stacks", (SAMPLES / "pokerstars-bounty.txt").read_text(encoding="utf-8-sig"))
    expect(app.headline).to_contain_text("Marrow_Jack has")
    expect(app.headline).to_contain_text("Bounty equity")
    verdict = app.headline.text_content()
    app.page.wait_for_url("**hero=*")
    link = {name: text for name, text in app.link.items() if not name.startswith("_")}

    names = [f"PokerPlayer_{year}" for year in range(1991, 2000)]
    stacks = "\n".join(f"{name}: {1000 * seat}" for seat, name in enumerate(names, 1))
    app.open("icm", stacks=stacks, payouts="50 30 20", _tab="calling")
    chart = app.block("all-ins")
    expect(chart.locator("tbody th .name")).to_have_text(names)
    box = chart.locator("table").bounding_box()
    assert box["x"] + box["width"] <= 360
    size = "cell => parseFloat(getComputedStyle(cell).fontSize)"
    assert chart.locator("tbody td").last.evaluate(size) >= 10

    app.open("icm", **link)
    expect(app.headline).to_have_text(verdict)


def test_the_answer_is_about_you_after_another_player_was_followed(app):
    app.open("icm", stacks="Ana 50\nBo 30\nCy 20", payouts="70 30")
    app.block("equities").locator("tbody tr").nth(1).click()
    expect(app.headline).to_contain_text("Bo has")
    app.fill(hero="Cy")
    expect(app.headline).to_contain_text("Cy has")
