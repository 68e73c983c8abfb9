from playwright.sync_api import expect

import pyapp
from tests.e2e.gallery import Gallery
from tests.e2e.visitor import PHONE
from tests.views import Solved

KNOCKOUT = """\
PokerStars Hand #250000000417: Tournament #3700000210, $4.90+$4.90+$1.20 USD Hold'em No Limit \
- Level XII (500/1000) - 2024/03/09 21:14:07 ET
Table '3700000210 4' 9-max Seat #3 is the button
Seat 1: heron77 (9000 in chips, $40 bounty)
Seat 3: Kiri_M (21000 in chips, $10 bounty)
Seat 5: oldMill (14000 in chips, $5 bounty)
Seat 8: Tamsin (16000 in chips, $5 bounty)
oldMill: posts small blind 500
Tamsin: posts big blind 1000
*** HOLE CARDS ***
Dealt to Tamsin [Qs Qd]
heron77: raises 1200 to 2200
Kiri_M: calls 2200
oldMill: folds
Tamsin: folds
*** FLOP *** [2c 7d Jh]
"""
PRIZES = "200 120 80 50"


def cell(app, hand):
    return app.block("range").locator(f'[data-key="{hand}"]')


def tap_action(app, name):
    app.block("actions").get_by_role("button", name=name).click()


def test_a_pasted_knockout_with_a_raise_and_a_caller_gets_its_verdict(visit):
    evs = pyapp.run("preflop", stacks=KNOCKOUT, payouts=PRIZES)["action_ev"]
    queens = evs["raise 2200/call/fold"]["QQ"]
    assert queens["allin"] > queens["call"] > 0

    app = visit(**PHONE)
    app.open("preflop", stacks="10 10", payouts=PRIZES)
    assert app.paste("stacks", KNOCKOUT) == "done"
    expect(app.headline).to_contain_text(": folding loses")
    lost = float(app.headline.inner_text().partition("loses ")[2].split()[0])
    [hand] = pyapp.run("review", hands=KNOCKOUT, payouts=PRIZES, first_remaining="4")["hands"]
    assert abs(lost - hand["decisions"][0]["loss"]) < 0.01 * lost
    for words in ("Push is best", "after CO raises to 2,200, BTN calls", "a mistake"):
        expect(app.headline).to_contain_text(words)
    expect(cell(app, "QQ")).to_have_attribute("aria-selected", "true")
    expect(app.block("endings")).to_contain_text("Of which bounties")

    app.page.reload()
    app.wait()
    expect(app.headline).to_contain_text(": folding loses")
    tap_action(app, "Push")
    expect(app.headline).to_contain_text("CO (heron77), after CO raises to 2,200, BTN calls, BB")
    app.press("Back to your decision")
    expect(app.headline).to_contain_text(": folding loses")
    tap_action(app, "Push")
    app.fill(cards="72o")
    expect(app.headline).to_contain_text("72o: ")
    tap_action(app, "Push")
    app.fill(hero="BTN", cards="QQ")
    expect(app.headline).to_contain_text("QQ: ")
    expect(app.block("trail")).to_contain_text("BTN to act")
    app.fill(hero="BB")
    app.page.click('[data-tab="text"]')
    app.block("range-text-2").get_by_role("button").tap()
    expect(app.block("range-text-2")).to_contain_text(app.clipboard())
    assert app.page.evaluate("document.documentElement.scrollWidth") == 360


def test_painting_a_lock_changes_the_answer_to_it(app):
    app.open("preflop", stacks="10 10")
    expect(app.headline).to_contain_text("limps")
    app.results.get_by_role("button", name="All-in or fold").click()
    # HoldemResources' heads-up chart pushes 58.4%.
    expect(app.headline).to_contain_text("pushes 58.")
    app.press("Lock and edit this range")
    expect(app.button("Finish painting")).to_be_visible()
    assert app.field("lock").input_value().startswith("SB:22+, A2s+")

    app.fill(lock="SB:AA")
    expect(app.headline).to_contain_text("pushes 0.5%")
    cell(app, "AKs").hover()
    app.page.mouse.down()
    for hand in ("AQs", "AJs"):
        cell(app, hand).hover()
    app.page.mouse.up()
    expect(app.field("lock")).to_have_value("SB:AA, AJs+")
    cell(app, "AA").click()
    expect(app.field("lock")).to_have_value("SB:AJs+")

    app.press("Unlock this spot")
    expect(app.field("lock")).to_have_value("")
    expect(app.headline).to_contain_text("pushes 58.")
    tap_action(app, "Push")
    expect(app.headline).to_contain_text("BB, after SB pushes: calls 37.")
    assert app.press("Lock and edit this range") == "done"
    assert app.field("lock").input_value().startswith("BB v SB:22+")


def test_the_sheet_of_a_full_table_prints_on_one_page(app):
    gallery, margin = Gallery(app), dict.fromkeys(("top", "right", "bottom", "left"), "12mm")
    for first, paper in (("", "Letter"), ("5 ", "A4")):
        stacks = f"{first}9 4 11 6 7 11 8 13 7"
        solved = Solved("pushfold", stacks=stacks, bb_ante="1", accuracy="0.5%")
        gallery.draw(*solved.job.tool.view(solved.solution, {}))
        expect(app.block("sheet-grids").locator(".board")).to_have_count(stacks.count(" "))
        assert app.page.pdf(format=paper, margin=margin).count(b"/Type /Page\n") == 1
