"""Reviewing a zip of hands in the real page."""

from playwright.sync_api import expect

from tests.e2e.visitor import PHONE
from tests.reading.histories.test_traps import zipped
from tests.reading.texts import sample


def test_a_file_is_reviewed_and_its_worst_hand_opens(visit):
    app = visit(**PHONE, service_workers="allow")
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
    page.wait_for_url("**/#/preflop?*")
    expect(app.headline).to_contain_text("folding loses 4.")
    assert (app.link["cards"], app.link["hero"]) == ("AhAd", "SB")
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
