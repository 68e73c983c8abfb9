import re

from playwright.sync_api import expect

from tests.e2e.visitor import PHONE
from tests.matching import SAMPLES


def prizes(app):
    return [row[1] for row in app.rows("prizes")]


def test_the_slider_reshapes_the_table_and_the_prizes_carry_over(app):
    """The prizes are those of the cases geometric-hundred and geometric-steepest."""
    app.open("payouts")
    assert " ".join(prizes(app)) == "2,455 1,819 1,347 998 739 548 406 300 223 165"
    app.box("beta").get_by_role("slider").fill("1")
    app.wait()
    assert [row[:2] for row in app.rows("prizes")] == [["1st–10th", "900"]]
    app.block("beta").get_by_role("slider").fill("1.6")
    expect(app.field("beta")).to_have_value("1.6")
    expect(app.results).to_contain_text("below the minimum cash of 100")
    app.box("beta").get_by_text("Steepest: 1.4521").click()
    expect(app.headline).to_contain_text("from 2,871 for the winner down to 100")
    expect(app.results).not_to_contain_text("below the minimum cash")

    app.fill(beta="1.35")
    app.press("Value stacks (ICM)")
    expect(app.page).to_have_url(re.compile("#/icm"))
    assert app.wait() == "done"
    assert app.link["payouts"].split()[::9] == ["2455", "165"]

    app.open("deal", stacks="60 40", payouts="90000 10000", reserve="50000", unit="1000")
    app.open("payouts", pool="1e6", paid="1200", model="power", min_cash="200", rounding="nice")
    app.press("Make a deal")
    expect(app.page).to_have_url(re.compile("#/deal"))
    assert app.wait() == "done"
    assert set(app.link) == {"stacks", "payouts"}
    assert len(app.page.url) < 700


def test_a_club_publishes_a_nice_table_from_a_phone(visit):
    app = visit(**PHONE)
    app.open("payouts")
    app.press("Club event")
    assert app.rows("prizes")[-1][:2] == ["18th–20th", "200"]
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 360
    app.press("Copy")
    assert app.clipboard().splitlines()[:2] == ["Prize pool: 15,000", "1st: 4,000"]

    assert app.fill(first="20000") == "error"
    expect(app.box("first")).to_contain_text("Use at most 11,200.")
    assert app.fill(first="11,200") == "done"

    app.type(fit="")
    app.paste("fit", (SAMPLES / "payout-ranges.txt").read_text(encoding="utf-8"))
    expect(app.headline).to_contain_text("is the closest curve")
    expect(app.field("entrants")).to_be_hidden()
    app.press("Log scale")
    app.wait_for_charts()
    expect(app.block("fits")).to_contain_text("Place (log scale)")
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 360
    app.press("Design a table like this")
    expect(app.field("model")).to_have_value("anchored")
    expect(app.block("prizes")).to_be_visible()


def test_the_whole_table_prints_without_the_controls(app):
    app.page.set_viewport_size({"width": 718, "height": 1040})  # A4 less its margins
    app.open("payouts", entrants="600", buyin="50", paid="60", model="power", first="20%")
    app.page.emulate_media(media="print")
    rows = app.block("prizes").locator("tbody tr")
    expect(rows.first).to_contain_text("6,000")
    expect(rows.last).to_contain_text("60th")
    expect(app.block("prizes").locator("tfoot")).to_contain_text("30,000")
    expect(app.page.locator("button:visible, input:visible, select:visible")).to_have_count(0)
    table = app.block("prizes").locator("table").bounding_box()
    assert table["x"] + table["width"] <= 718
