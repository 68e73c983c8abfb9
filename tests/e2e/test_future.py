from playwright.sync_api import expect

from tests.e2e.visitor import PHONE


def test_a_short_stack_is_offered_future_hands_and_sees_what_they_change(visit):
    app = visit(**PHONE)
    app.open("preflop", stacks="3 14 9", payouts="50 30 20", opens="none")
    app.press("Look 3 hands ahead")
    expect(app.results).to_contain_text("by plain ICM")
    app.page.click('[data-tab="future"]')
    expect(app.block("future")).to_contain_text("BTN posts the next big blind")
    app.press("Use plain ICM")
    expect(app.results).to_contain_text("ICM ignores who posts next")


def test_the_button_moves_on_in_icm(app):
    app.open("icm", stacks="Al 4\nBo 12\nCy 8", payouts="50 30 20", future="1")
    expect(app.block("future")).to_contain_text("BB: Cy")
    app.press("Move the button on")
    expect(app.block("future")).to_contain_text("BB: Al")
