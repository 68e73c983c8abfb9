import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.e2e.visitor import PHONE

SPOT = {"board": "Ks9h5d2c7s", "pot": "100", "stack": "300", "oop": "76s:0.5", "ip": "TT+,AQ"}
FLOP = {"board": "9c6c2d", "oop": "AA,AKs,87s", "ip": "99,QcJc,TT,A9s", "pot": "100"}
FLOP |= {"stack": "100", "oop_bets": "none", "ip_bets": "allin", "turn_bets": "none"}
FLOP |= {"detail": "full"}
NO_RAISES = {"oop_raises": "none", "ip_raises": "none"}
SPOT, FLOP = SPOT | NO_RAISES, FLOP | NO_RAISES


def open_pad(app):
    app.box("oop").get_by_role("button", name="Paint the range").click()
    return lambda hand: app.box("oop").locator(f'[data-key="{hand}"]')


def middle(cell):
    box = cell.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_painting_by_mouse_and_keyboard_then_walking_and_locking(app):
    assert app.open("postflop", **SPOT) == "done"
    cell = open_pad(app)
    cell("AA").hover()
    app.page.mouse.down()
    app.page.mouse.move(**middle(cell("AJs")), steps=8)
    app.page.mouse.up()
    expect(app.field("oop")).to_have_value("AA, AJs+, 76s:0.5")

    cell("AA").focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        app.page.keyboard.press(key)
    expect(app.field("oop")).to_have_value("KK+, AJs+, 76s:0.5")

    app.fill(oop="99,A5s-A2s,KQ")
    expect(cell("A4s")).to_have_attribute("aria-selected", "true")
    expect(cell("AA")).to_have_attribute("aria-selected", "false")

    app.block("actions").get_by_role("button", name="Bet 75").click()
    expect(app.block("show")).to_contain_text("IP's strategy")
    app.block("grid").locator('[data-key="KK"]').click()
    expect(app.block("strategy")).to_contain_text(re.compile("K♥.*K♦"))
    assert [row[-1] for row in app.rows("strategy")] == ["100%"] * 3

    app.page.click('[data-tab="what-if"]')
    app.block("lock-1").get_by_role("slider").fill("0.1")
    expect(app.field("lock")).to_have_value(re.compile("^bet 75%:any:call=0;"))
    expect(app.block("what-if")).to_contain_text("OOP's best counter earns")
    expect(app.block("show")).to_contain_text("IP's strategy")


def test_starting_a_flop_and_walking_from_it_to_a_river(app):
    app.go("#/postflop?" + urlencode(FLOP | {"river_bets": "50%", "accuracy": "0.000001%"}))
    expect(app.page.locator("#status")).to_contain_text(re.compile(r"\d+ MB"), timeout=60_000)
    app.page.locator("#status").get_by_role("button", name="Start").click()
    expect(app.results).to_contain_text("Not yet exact", timeout=60_000)
    expect(app.headline).to_contain_text("With best play")
    expect(app.page.locator("#status button")).to_have_text("Stop")
    # A tap that comes before Python has answered Stop must not lose the solution.
    app.block("actions").get_by_role("button", name="Check").evaluate(
        "check => [document.querySelector('#status button'), check].forEach(one => one.click())"
    )
    assert app.wait() == "done"
    assert app.link["accuracy"] != "0.000001%"
    expect(app.headline).to_contain_text(re.compile(r"IP bets \d+% of the time on the flop"))

    def check(player):
        expect(app.block("actions")).to_contain_text(f"{player} to act")
        app.block("actions").get_by_role("button", name="Check").click()

    for card, players in (("Kc", ["IP"]), ("5h", ["OOP", "IP"])):
        for player in players:
            check(player)
        expect(app.block("cards").locator(f'[data-key="{card}"]')).to_contain_text("%")
        app.block("card-measure").get_by_role("button", name="EV").click()
        expect(app.block("cards")).to_contain_text("EV after each card")
        app.block("card-measure").get_by_role("button", name="Pot equity").click()
        app.block("cards").locator(f'[data-key="{card}"]').click()
    expect(app.block("board")).to_contain_text(re.compile("9.*6.*2.*K.*5"))
    expect(app.block("actions")).to_contain_text("Bet 50")

    app.block("kinds").get_by_text("Straights").click()
    expect(app.block("strategy")).to_contain_text(re.compile("8♠.*7♠"))
    app.button("Quiz me").click()
    expect(app.block("quiz-cards")).to_contain_text("Board")


def test_painting_by_touch(visit):
    app = visit(**PHONE)
    assert app.open("postflop", **SPOT) == "done"
    cell = open_pad(app)
    cell("KK").tap()
    expect(app.field("oop")).to_have_value("KK, 76s:0.5")

    screen = app.page.context.new_cdp_session(app.page)
    stroke = [("touchStart", "AQs"), ("touchMove", "AJs"), ("touchMove", "ATs"), ("touchEnd", None)]
    for kind, hand in stroke:
        points = [middle(cell(hand))] if hand else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(app.field("oop")).to_have_value("KK, AQs-ATs, 76s:0.5")
    assert app.wait() == "done"
    assert app.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_a_locked_flop_with_back_undo_and_reload(visit, screen):
    app = visit(**screen)
    start = app.page.locator("#status").get_by_role("button", name="Start")
    flop = FLOP | {"river_bets": "none", "accuracy": "0.03%", "_node": "check/bet 100"}
    app.go("#/postflop?" + urlencode(flop))
    start.click()
    expect(app.headline).to_contain_text("With best play")
    expect(app.page.locator("#status")).to_be_hidden()
    unlocked = app.headline.inner_text()

    app.block("kinds").get_by_text("Overpairs").click()
    expect(app.block("show")).to_contain_text("Overpairs ✕")
    expect(app.block("grid")).to_be_in_viewport(ratio=0.9)

    app.page.click('[data-tab="what-if"]')
    slider = app.block("lock-1").get_by_role("slider")
    for share in (10, 90):
        slider.fill(str(share / 100))
        expect(app.block("lock-1").locator(".readout")).to_have_text(f"{share}%")
        expect(app.headline).to_contain_text("Before the change of locks")
    expect(start).to_be_in_viewport()
    start.click()
    expect(app.block("what-if")).to_contain_text("IP's best counter earns")
    assert app.wait() == "done"
    locked = app.headline.inner_text()

    app.press("Go to the counter")
    expect(app.block("actions")).to_contain_text("IP to act")
    expect(app.block("actions")).to_be_in_viewport()
    app.back()
    expect(app.block("actions")).to_contain_text("OOP to act")

    def shows(headline):
        expect(app.headline).to_have_text(headline, use_inner_text=True)
        assert app.wait() == "done"
        expect(start).to_be_hidden()

    shows(locked)
    app.press("Unlock everything")
    shows(unlocked)
    app.page.keyboard.press("ControlOrMeta+z")
    shows(locked)
    app.back()
    shows(unlocked)
    app.back()
    shows(locked)
    app.page.reload()
    shows(locked)
    expect(app.block("what-if")).to_contain_text("IP's best counter earns")


def test_a_quick_flop_to_a_turn_and_through_many_flops_back_to_one(visit):
    app = visit(**PHONE)
    assert app.open("postflop", **FLOP | {"detail": "quick", "river_bets": "50%"}) == "done"
    expect(app.headline).to_contain_text("In the quick game")
    for player in ("OOP", "IP"):
        expect(app.block("actions")).to_contain_text(f"{player} to act")
        app.block("actions").get_by_role("button", name="Check").click()
    app.block("cards").locator('[data-key="Kc"]').click()
    expect(app.block("actions")).to_contain_text("OOP to act", timeout=60_000)
    expect(app.block("board")).to_contain_text(re.compile("9.*6.*2.*K"))

    app.page.click('[data-tab="flops"]')
    app.press("10 flops")
    expect(app.field("flops")).to_have_value("10")
    app.go(
        "#/flops?"
        + urlencode({**FLOP, "detail": "quick", "flops": "Ks9h5d"}).replace("board=9c6c2d&", "")
    )
    expect(app.headline).to_contain_text("Over 1 flop,", timeout=60_000)
    app.block("flops").locator("tbody tr").first.click()
    expect(app.field("board")).to_have_value("Ks9h5d")


def test_omaha_from_typing_two_ranges_to_the_verdict_on_one_hand(app):
    spot = {"board": "9c6c2dKsTc", "pot": "100", "stack": "350", "samples": "100"}
    assert app.open("postflop", **spot, oop="AAxx", ip="30% !AAxx") == "done"
    expect(app.box("oop")).to_contain_text("6,961 Omaha hands")
    expect(app.headline).to_contain_text("OOP bets")
    app.block("grid").get_by_text("Nut flush", exact=True).click()
    expect(app.block("strategy")).to_contain_text("Nut flush")
    app.block("show").get_by_role("button", name="Blockers").click()
    expect(app.block("grid")).to_contain_text("No blocker")

    app.results.get_by_role("button", name="Go to “Your Omaha hand”").click()
    app.fill(hand="AcAd7c3h")
    expect(app.block("own-hand")).to_contain_text("Nut flush")
    app.press("Quiz me")
    expect(app.block("quiz-cards")).to_be_visible()
