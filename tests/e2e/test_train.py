"""Quizzes and progress in the real page. Offline means that the server has really stopped."""

import json

from playwright.sync_api import expect

from scripts.browsing import Closing, serving
from tests.e2e.visitor import PHONE, Visitor
from tests.matching import SAMPLES


def expect_answers(app, count):
    expect(app.block("progress").locator("tfoot td").first).to_have_text(str(count))


def test_a_reviewed_mistake_is_drilled_and_the_progress_is_there_offline(visit, finished_site):
    with serving(finished_site, Closing) as server:
        app = visit(server.address, **PHONE, service_workers="allow")
        page = app.page
        app.open("review")
        file = SAMPLES / "stars-heads-up-evening.txt"
        app.box("hands").locator("input[type=file]").set_input_files(file)
        expect(app.headline).to_contain_text("4 of your 6 decisions were mistakes")
        app.wait()
        app.block("decisions").locator("tbody tr").first.click()
        app.press("Open in Preflop")
        page.wait_for_url("**/#/preflop?*")
        expect(app.headline).to_contain_text("folding loses 4.")

        app.button("Quiz me").tap()
        expect(app.headline).to_contain_text("SB, first in. What do you do with")
        expect(app.headline).to_be_in_viewport()
        app.button("Push").tap()
        expect(app.block("quiz-grid")).to_be_visible()
        expect_answers(app, 1)

        while "#/preflop" in page.evaluate("location.hash"):
            app.back()
        app.button("Quiz me on my mistakes").tap()
        expect(app.headline).to_contain_text("What do you do with A")
        assert app.button("Fold").bounding_box()["y"] > 0.8 * PHONE["viewport"]["height"]
        app.button("Fold").tap()
        expect(app.headline).to_contain_text("“Fold” loses 4.")
        expect_answers(app, 2)
        progress = app.rows("progress")
        expect(page.locator("#offline")).to_have_text("Ready for offline use.")

    page.reload()
    expect(app.headline).to_contain_text("“Fold” loses 4.")
    expect_answers(app, 2)
    app.choose_tool("Train")
    expect(app.headline).to_contain_text("What do you do with")
    expect_answers(app, 2)
    assert app.rows("progress") == progress
    app.button("Fold").tap()
    expect_answers(app, 3)


def test_two_tabs_add_up_and_a_link_and_an_export_carry_over(app):
    page = app.page
    app.open("train", format="headsup", seed="7")
    first = app.headline.inner_text()
    for answers in (1, 2):
        page.keyboard.press("1")
        expect(app.button("Next question")).to_be_visible()
        expect_answers(app, answers)
        page.keyboard.press("n")
        expect(app.block("quiz")).to_contain_text(f"Question {answers + 1}")

    app.button("Copy link").click()
    friend = Visitor(page.context, app.address)
    friend.page.goto(app.clipboard())
    friend.wait()
    assert friend.headline.inner_text() == first
    friend.button("Fold").dblclick()
    expect_answers(app, 3)
    expect(friend.button("Next question")).to_be_visible()
    app.button("Fold").click()
    expect_answers(friend, 4)
    friend.page.close()
    expect(app.button("Next question")).to_be_visible()

    app.press("New questions")
    expect(app.field("seed")).not_to_have_value("7")
    app.press("Undo")
    expect_answers(app, 4)

    app.button("Saved").click()
    with page.expect_download() as download:
        app.button("Export all").click()
    records = json.loads(download.value.path().read_bytes())["records"]
    totals = [sum(kind["answers"] for kind in it["value"]["kinds"].values()) for it in records]
    assert sorted(totals) == [1, 3]
    page.keyboard.press("Escape")
    page.once("dialog", lambda question: question.accept())
    app.button("Delete progress").click()
    expect(app.block("progress")).to_contain_text("will be totalled here")

    damaged = records[0] | {"id": "x", "value": {"day": "2026-01-01", "kinds": {"first": "many"}}}
    export = json.dumps({"stackwise": 1, "records": [*records, damaged]}).encode()
    app.button("Saved").click()
    file = {"name": "saved.json", "mimeType": "application/json", "buffer": export}
    page.locator("dialog input[type=file]").set_input_files(file)
    expect_answers(app, 4)
    assert len(app.rows("progress")) == 3
