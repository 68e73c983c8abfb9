"""Quizzes and progress in the real page."""

import json
import re

from playwright.sync_api import expect

from tests.e2e.visitor import PHONE, Visitor
from tests.matching import SAMPLES
from tests.tools.test_train_hands import limped_hand


def expect_answers(app, count):
    expect(app.block("progress").locator("tfoot td").first).to_have_text(str(count))


def first_move(app):
    """A seat that can check has no fold."""
    return app.page.locator(".quiz > .moves button").first


def test_a_reviewed_mistake_is_drilled_and_counts_in_the_trainer(visit):
    app = visit(**PHONE)
    app.open("review")
    file = SAMPLES / "stars-heads-up-evening.txt"
    app.box("hands").locator("input[type=file]").set_input_files(file)
    expect(app.headline).to_contain_text("4 of your 6 decisions were mistakes")
    app.wait()
    app.button("Quiz me on my mistakes").tap()
    expect(app.headline).to_contain_text("What do you do with A")
    expect(app.headline).to_be_in_viewport()
    assert app.button("Fold").bounding_box()["y"] > 0.8 * PHONE["viewport"]["height"]
    app.button("Fold").tap()
    expect(app.headline).to_contain_text("“Fold” loses 4.")
    expect(app.block("quiz-grid")).to_be_visible()
    expect_answers(app, 1)
    progress = app.rows("progress")

    app.choose_tool("Train")
    expect(app.headline).to_contain_text("What do you do with")
    app.wait()
    expect_answers(app, 1)
    assert app.rows("progress") == progress
    first_move(app).tap()
    expect_answers(app, 2)


def test_two_tabs_add_up_and_a_link_and_an_export_carry_over(app):
    page = app.page
    app.open("train", format="headsup", stacks="equal", shortest="10", deepest="10", seed="7")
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
    first_move(friend).dblclick()
    expect_answers(app, 3)
    expect(friend.button("Next question")).to_be_visible()
    first_move(app).click()
    expect_answers(friend, 4)
    friend.page.close()
    expect(app.button("Next question")).to_be_visible()

    app.press("New questions")
    expect(app.field("seed")).not_to_have_value("7")
    app.press("Undo")
    expect_answers(app, 4)
    progress = app.rows("progress")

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
    assert app.rows("progress") == progress


def test_a_hand_is_played_to_its_end_and_its_flop_opens_in_postflop(visit):
    app, answers = visit(**PHONE), 0
    app.open("train", **limped_hand())
    move = app.page.locator(".quiz > .moves button", has_text=re.compile("Check|Call|Next hand"))
    while "Next hand" not in move.inner_text():
        expect(app.block("quiz-table")).to_be_in_viewport()
        move.click()  # Taps this quick would be double taps, which a quiz ignores.
        answers += 1
        expect(app.block("quiz")).to_contain_text(f"of {answers} right")
    expect(move).to_be_in_viewport()
    assert [row[0] for row in app.rows("hand-decisions")][:2] == ["Preflop", "Flop"]
    expect_answers(app, answers)
    assert [row[0] for row in app.rows("progress")][:2] == ["Facing a limp", "Flop"]

    account = app.headline.text_content()
    app.block("hand-decisions").locator("tbody tr").nth(1).tap()
    expect(app.block("quiz")).to_contain_text("Flop: BB, first to act")
    app.button("Open in the solver").tap()
    expect(app.results).to_contain_text("Your “Check” with")
    app.back()
    expect(app.headline).to_have_text(account)
    move.tap()
    expect(app.block("quiz")).to_contain_text("Hand 2")
