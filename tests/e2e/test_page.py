"""The shell that every tool shares: typing, errors, links, history and language."""

import base64
import re
import zlib

import pytest
from playwright.sync_api import expect

import pyapp
from pyapp.app.links import read_link
from tests.e2e.visitor import PHONE
from tests.matching import SAMPLES

THREE = {"stacks": "50,30,20", "payouts": "70,30"}


def test_results_follow_the_typing_and_survive_an_error(app):
    assert app.open("icm") == "done"
    expect(app.field("stacks")).to_have_value("18 16 14 12 11 9 8 6 4 2")
    expect(app.button("Final table")).to_have_attribute("aria-pressed", "true")
    app.type(payouts="70,30", stacks="")
    app.field("stacks").press_sequentially("50,30,20")
    assert app.wait() == "done"
    expect(app.results).to_contain_text("32.25")
    expect(app.page.locator("#announcer")).to_contain_text("50% of the chips")

    assert app.fill(stacks="Ann 50\nBob -30\nCy 20") == "error"
    expect(app.box("stacks").locator(".error")).to_contain_text("-30")
    expect(app.field("stacks")).to_have_value("Ann 50\nBob -30\nCy 20")
    expect(app.results).to_contain_text("32.25")
    expect(app.results).to_have_attribute("inert", "")
    expect(app.page.locator("#status")).to_contain_text("out of date")
    app.button("Show line 2").click()
    app.page.keyboard.type("Bob 30")
    assert app.wait() == "done"
    expect(app.box("stacks").locator(".error")).to_be_hidden()
    expect(app.results).not_to_have_attribute("inert", "")
    assert [row[0] for row in app.rows("equities")] == ["Ann", "Bob", "Cy"]


@pytest.mark.cold
def test_the_form_works_before_python_has_arrived(app):
    held = []
    app.page.context.route("**/*.wasm", lambda route: held.append(route))
    app.go("#/icm")
    app.type(**THREE)
    app.page.wait_for_function("() => document.querySelector('progress').value > 0.2")
    assert app.state == "loading"
    assert app.page.locator("progress").evaluate("bar => bar.value") < 0.9
    held[0].continue_()
    assert app.wait() == "done"
    expect(app.results).to_contain_text("32.25")


def test_links_short_and_packed_reproduce_the_scenario(app):
    app.open("icm", **THREE)
    app.fill(stacks="A&B=+%#? 50\n山田 30\nC 20")
    app.button("Copy link").click()
    assert read_link(app.clipboard()) == ("icm", THREE | {"stacks": "A&B=+%#? 50\n山田 30\nC 20"})

    stacks = " ".join(str(1000 + 7 * player) for player in range(600))
    app.fill(stacks=stacks)
    packed = app.page.url
    assert "?z=" in packed
    assert read_link(packed)[1]["stacks"] == stacks
    app.open("icm", **THREE)
    app.go(packed.removeprefix(app.address))
    app.wait()
    expect(app.field("stacks")).to_have_value(stacks)


def test_a_bad_link_says_what_is_wrong(app):
    def packed(query):
        return base64.urlsafe_b64encode(zlib.compress(query)).decode().rstrip("=")

    for route, words in {
        "#/icm?stacks=5,3&payouts=1&colour=red": "no such field: colour",
        "#/poker?a=1": "does not exist: poker",
        f"#/icm?z={packed(b'stacks=5,3,2&payouts=7,3')[:-6]}": "cut short",
        "#/icm?stacks=%E5%B1": "cut short",
        f"#/icm?z={packed(b'stacks=' + b'1' * 40_000_000)}": "limit of 8 MB",
    }.items():
        app.go(route)
        assert app.wait() == "done"
        expect(app.page.locator("#link-notice")).to_contain_text(words)


def test_input_outlives_history_tools_reloads_and_the_tab(app):
    app.open("icm", **THREE)
    app.fill(method="montecarlo", trials="2000")
    app.fill(method="exact", stacks="9 8 7")
    assert "trials" not in app.link
    app.choose_tool("Prize table")
    expect(app.field("entrants")).to_be_visible()
    app.page.go_back()
    expect(app.field("stacks")).to_have_value("9 8 7")
    app.page.reload()
    app.fill(method="montecarlo")
    expect(app.field("trials")).to_have_value("2000")

    app.press("Satellite")
    satellite = app.field("stacks").input_value()
    app.page.go_back()
    expect(app.field("stacks")).to_have_value("9 8 7")
    app.page.go_forward()
    expect(app.field("stacks")).to_have_value(satellite)
    app.fill(stacks="4 3 2 1")
    app.press("Final table")
    app.press("Undo")
    expect(app.field("stacks")).to_have_value("4 3 2 1")

    # Somebody else's link, merely opened, does not replace the user's own input.
    app.open("icm", **THREE)
    app.press("Player 2")
    app.page.close(run_before_unload=True)
    app.page = app.page.context.new_page()
    app.go("#/icm")
    expect(app.field("stacks")).to_have_value("4 3 2 1")


def test_a_paste_is_one_step_that_the_keyboard_undoes(app):
    app.open("icm", **THREE)
    app.fill(stacks="5,6,7")
    app.paste("stacks", (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8"))
    assert "PokerStars" not in app.page.url
    app.page.keyboard.press("ControlOrMeta+z")
    app.wait()
    assert app.link == THREE | {"stacks": "5,6,7"}


def test_a_huge_paste_counts_whole_while_its_start_is_shown(app):
    app.open("icm", **THREE)
    assert app.paste("stacks", "\n".join(map(str, range(1000, 101_000)))) == "done"
    expect(app.box("stacks")).to_contain_text("100,000 players")
    assert len(app.field("stacks").input_value()) < 3000
    assert read_link(app.page.url)[1]["stacks"].count("\n") == 99_999
    assert app.press("Clear") == "error"
    assert app.fill(stacks="5 3") == "done"


@pytest.mark.cold
def test_a_paste_made_while_loading_waits_for_its_tool_and_a_bad_file_says_why(app):
    held = []
    app.page.context.route("**/*.wasm", lambda route: held.append(route))
    app.go("#/icm")
    app.field("stacks").fill((SAMPLES / "pokerstars.txt").read_text(encoding="utf-8"))
    app.choose_tool("Deal")
    expect(app.field("reserve")).to_be_visible()
    held[0].continue_()
    app.wait()
    app.choose_tool("ICM")
    expect(app.box("stacks").locator(".notice")).to_contain_text("PokerStars hand")

    assert app.fill(stacks="") == "error"
    workbook = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": b"PK\x03\x04"}
    app.box("stacks").locator("[type=file]").set_input_files(workbook)
    expect(app.box("stacks").locator(".notice")).to_contain_text("Save it as CSV")


def test_a_phone_shows_the_answer_first_and_keeps_a_pad_and_undo_under_the_finger(visit):
    app = visit(**PHONE)
    app.open("postflop", board="2c3d7h8sJc", oop="AA", ip="KK", pot="2", stack="2")
    expect(app.headline).to_be_in_viewport()
    expect(app.page.locator("#form")).to_be_hidden()
    app.box("oop").get_by_role("button", name="Paint the range").tap()
    board = app.box("oop").get_by_role("grid")
    expect(board.get_by_role("gridcell")).to_have_count(169)
    board.evaluate("board => board.scrollIntoView({ block: 'center' })")
    top, height = board.bounding_box()["y"], app.field("oop").bounding_box()["height"]
    for hand in ("A5s", "K9s", "Q4s", "J7o", "T3s", "95o", "64s", "K2o", "Q8o"):
        board.locator(f'[data-key="{hand}"]').tap()
        expect(app.field("oop")).to_have_value(re.compile(hand))
    assert app.field("oop").bounding_box()["height"] > height
    assert abs(board.bounding_box()["y"] - top) < 3
    app.page.set_viewport_size({"width": 360, "height": 400})
    board.scroll_into_view_if_needed()
    # The bar is the screen's whole edge, and the page ends above it.
    expect(app.page.locator("#near-undo")).to_be_visible()
    expect(app.page.locator("body")).not_to_have_css("margin-bottom", "0px")
    dock = app.page.locator(".dock").bounding_box()
    assert (dock["width"], round(dock["y"] + dock["height"])) == (360, 400)
    app.page.tap("#near-undo")
    expect(app.field("oop")).not_to_have_value(re.compile("Q8o"))
    expect(app.field("oop")).to_have_value(re.compile("K2o"))


def test_the_language_follows_the_browser_and_never_changes_the_result(visit):
    app = visit(locale="ja-JP")
    app.open("icm", **THREE)
    expect(app.page.locator("html")).to_have_attribute("lang", "ja")
    expect(app.results).to_contain_text("期待賞金")
    link, figures = app.page.url, [row[1:] for row in app.rows("equities")]
    app.press("English")
    expect(app.results).to_contain_text("Prize equity")
    assert (app.page.url, [row[1:] for row in app.rows("equities")]) == (link, figures)
    assert f"{pyapp.run('icm', **read_link(link)[1])['equities'][1]:.2f}" in figures[1]
    app.fill(payouts="-1")
    assert app.press("日本語") == "error"
    expect(app.results).to_contain_text("32.25")
    app.press("English")
    app.page.reload()
    expect(app.button("Copy link")).to_be_visible()


def test_a_page_opened_from_a_file_says_how_to_serve_it(browser, site):
    with browser.new_page() as page:
        page.goto((site / "index.html").as_uri())
        expect(page.get_by_text("cannot run from a file")).to_be_visible()


def test_the_page_names_up_front_just_the_modules_that_it_starts_with(app):
    app.stall_python()
    app.go("#/")
    named = app.page.eval_on_selector_all("[rel=modulepreload]", "all => all.map(it => it.href)")
    loaded = app.page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
    scripts = {name for name in loaded if name.endswith(".js") and "support.js" not in name}
    assert scripts == set(named)
    assert not any(name.endswith("/saved/dialog.js") for name in named)


def test_a_browser_without_module_workers_is_told_so(app):
    app.before_each_load("window.Worker = class { terminate() {} }")
    assert app.open("icm") == "error"
    expect(app.page.get_by_text("too old")).to_be_visible()
