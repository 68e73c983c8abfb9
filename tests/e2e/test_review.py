"""Reviewing a zip of hands in the real page."""

from playwright.sync_api import expect

from tests.e2e.test_workspace import holds
from tests.e2e.visitor import PHONE
from tests.reading.histories.test_traps import zipped
from tests.reading.texts import sample
from tests.tools.review.test_later_rounds import SHORT_NUTS


def test_a_file_is_reviewed_and_its_worst_hand_opens(visit):
    app = visit(**PHONE)
    page = app.page
    app.open("review")
    inside = {name: sample(name) for name in ("stars-heads-up-evening.txt", "wpn.txt")}
    files = [
        {"name": "night.zip", "mimeType": "application/zip", "buffer": zipped(inside)},
        {"name": "more.txt", "mimeType": "text/plain", "buffer": sample("888poker.txt").encode()},
    ]
    app.box("hands").locator("input[type=file]").set_input_files(files)
    verdict = "4 of your 6 decisions were mistakes, which cost 8."
    expect(app.headline).to_contain_text(verdict)
    app.wait()
    expect(app.box("hands")).to_contain_text("9 hands from 3 tournaments")
    assert "hands" not in app.link
    assert len(page.url) < len(app.address) + 100

    app.block("decisions").locator("tbody tr").first.click()
    app.press("Open in Preflop")
    page.wait_for_url("**/#/preflop?*")
    expect(app.headline).to_contain_text("folding loses 4.")
    assert (app.link["cards"], app.link["hero"]) == ("AhAd", "SB")
    page.go_back()
    expect(app.headline).to_contain_text("Preflop: folding loses 4.")
    page.go_back()
    expect(app.headline).to_contain_text(verdict)

    app.block("seat").locator("select").select_option(label="BB")
    expect(app.block("decisions").locator("tbody tr")).to_have_count(2)
    page.click('[data-tab="leaks"]')
    expect(app.results).to_contain_text("You fold too much in the big blind against pushes")

    page.reload()
    expect(app.headline).to_contain_text(verdict)

    # Back leaves the quiz, and an example does not cost the user their hands.
    app.press("Quiz me on my mistakes")
    page.wait_for_url("**_quiz=1*")
    app.back()
    expect(app.headline).to_contain_text(verdict)
    app.press("A Spin")
    page.reload()
    app.open_form()
    app.button("Return to my last input").click()
    expect(app.headline).to_contain_text(verdict)


def test_the_page_goes_on_to_the_river_and_postflop_agrees(app):
    app.open("review")
    app.paste("hands", SHORT_NUTS)
    expect(app.headline).to_contain_text("of your 4 decisions", timeout=120_000)
    app.block("decisions").locator("tbody tr").first.click()
    expect(app.headline).to_contain_text("River: folding loses")
    app.press("Next")
    expect(app.headline).to_contain_text("Your result: -3.50 big blinds.")
    app.press("Previous")
    app.press("Open in Postflop")
    expect(app.results).to_contain_text("in chips: a mistake.", timeout=120_000)


def test_each_tournament_keeps_its_prizes_and_back_never_strands_them(app):
    app.open("review")
    app.paste("hands", sample("two-tournaments.txt"))
    app.fill(payouts="70 30")
    menu = app.block("tournaments").locator("select")
    menu.select_option(index=2)
    holds(app, payouts="")
    app.wait()
    menu.select_option(index=1)
    holds(app, payouts="70 30")
    app.wait()

    later = sample("aces-cracked.txt").replace("3400000007", "77")
    file = {"name": "later.txt", "mimeType": "text/plain", "buffer": later.encode()}
    app.box("hands").locator("input[type=file]").set_input_files(file)
    holds(app, payouts="")
    app.wait()
    app.page.reload()
    app.wait()
    app.back()
    holds(app, hands=later, payouts="")
