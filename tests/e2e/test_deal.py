from playwright.sync_api import expect

from tests.e2e.visitor import PHONE


def test_a_deal_on_a_phone(visit):
    """The amounts are those of the case deal-bubble."""
    app = visit(**PHONE)
    app.open("icm", stacks="Ann 6000\nBo 4000\nCy 2500\nDi 1000", payouts="500 300 200")
    app.press("Make a deal")
    expect(app.block("splits")).to_be_visible()
    assert app.fill(unit="5") == "done"
    expect(app.headline).to_contain_text("13,500")
    assert app.rows("splits")[0] == ["Ann", "6,000", "355", "445", "250"]

    assert app.fill(reserve="201") == "error"
    expect(app.box("reserve")).to_contain_text("at most 200")
    assert app.fill(reserve="100") == "done"
    app.press("Even split")
    expect(app.block("terms")).to_contain_text("Even split")
    app.press("Copy")
    assert "Di (1,000 chips): 225, or 325 with the win" in app.clipboard().splitlines()

    app.fill(payouts="50% 30% 20%", reserve="")
    expect(app.results).to_contain_text("What is the prize pool?")
    app.fill(pool="1000", stacks="5 5 5", unit="20")
    expect(app.results).not_to_contain_text("What is the prize pool?")
    expect(app.headline).to_contain_text("players take from 320 to 340")
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 360
