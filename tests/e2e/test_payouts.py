import re

from playwright.sync_api import expect

from tests.e2e.visitor import PHONE
from tests.matching import SAMPLES


def posted(app):
    return app.block("sheet").locator("li b")


def test_a_club_night_on_a_phone(visit):
    app = visit(**PHONE)
    app.open("payouts")
    expect(app.headline).to_be_in_viewport()
    expect(app.field("guarantee")).to_be_visible()
    app.fill(entrants="18", buyin="£50+5")
    expect(app.field("extras")).to_have_value("")
    expect(app.field("guarantee")).to_have_value("")
    app.fill(event="Friday Deepstack", extras="4 x 50, 10 x 20", guarantee="1500")
    expect(app.results).to_contain_text(
        "£1,390 taken in − £90 kept by the house + £200 overlay = £1,500 paid out"
    )
    expect(posted(app)).to_have_text(["£630", "£390", "£270", "£210"])
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 360

    app.press("Bubble save: give 5th £55 back")
    expect(posted(app)).to_have_text(["£600", "£375", "£260", "£210", "£55"])
    app.press("Copy as text")
    assert app.clipboard().splitlines()[:5] == [
        "Friday Deepstack",
        "Entries: 18",
        "Prize pool: £1,500",
        "",
        "1st: £600",
    ]

    app.press("Make a deal")
    expect(app.page).to_have_url(re.compile("#/deal"))
    assert app.fill(stacks="Ann 50000\nBo 30000\nCy 20000", unit="5") == "done"
    expect(app.headline).to_contain_text("Ann, with the most chips, takes £470 of the £1,235")
    expect(app.block("terms")).to_contain_text("Cy (20,000 chips): £360")


def test_the_sheet_prints_on_one_page_and_fills_a_television(app):
    app.page.set_viewport_size({"width": 1920, "height": 1080})
    app.open(
        "payouts", entrants="1000", buyin="$500", paid="100", model="power", event="Main Event"
    )
    expect(posted(app)).to_have_count(100)
    app.page.evaluate("window.print = () => {}")
    app.press("Print")
    assert len(re.findall(rb"/Type\s*/Page\b", app.page.pdf(format="A4"))) == 1

    app.press("Full screen")
    stage = app.page.locator("dialog.stage")
    expect(stage).not_to_contain_text("rounding")
    expect(stage.locator("li").last).to_be_in_viewport(ratio=1)
    assert stage.locator("ol").bounding_box()["width"] > 1920 * 0.7


def test_a_curve_is_reshaped_repaired_and_carried_over(app):
    """The prizes are those of the cases geometric-hundred and geometric-steepest."""
    app.open("payouts")
    app.press("Geometric")
    prizes = "2,455 1,819 1,347 998 739 548 406 300 223 165"
    expect(posted(app)).to_have_text(prizes.split())
    app.box("beta").get_by_role("slider").fill("1")
    expect(posted(app)).to_have_text(["900"])
    app.page.click('[data-tab="curve"]')
    app.block("beta").get_by_role("slider").fill("1.6")
    expect(app.field("beta")).to_have_value("1.6")
    expect(app.results).to_contain_text("below the minimum cash of 100")
    app.box("beta").get_by_text("Steepest: 1.4521").click()
    expect(app.headline).to_contain_text("from 2,871 for the winner down to 100")

    app.fill(beta="10")
    expect(app.headline).to_contain_text("pays nothing to 5 of its 10 places")
    app.press("Flatten the curve")
    expect(app.headline).to_contain_text("10 places share 9,000")

    app.fill(entrants="300")
    expect(app.field("paid")).to_have_value("")
    expect(app.headline).to_contain_text("30 places share 27,000")
    app.press("Value stacks (ICM)")
    expect(app.page).to_have_url(re.compile("#/icm"))
    assert app.wait() == "done"
    expect(app.box("payouts")).to_contain_text("30 prizes")


def test_promises_are_kept_and_a_table_is_fitted_on_a_phone(visit):
    app = visit(**PHONE)
    app.open("payouts")
    app.press("Three promises")
    expect(app.block("sheet").locator("li").last).to_have_text("18th–20th200")
    assert app.fill(first="20000") == "error"
    assert app.press("Use 11,200") == "done"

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
    expect(app.block("sheet")).to_be_visible()
