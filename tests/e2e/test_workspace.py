"""Nothing typed is lost: history, links, carry-over, storage, Undo and saved tournaments."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from pyapp.app.links import read_link
from tests.e2e.axe import violations
from tests.e2e.fingers import drag, middle
from tests.e2e.visitor import PHONE
from tests.reading.texts import sample

RELEASED = json.loads((Path(__file__).parents[1] / "released" / "release-1.json").read_bytes())
OWN = "Return to my last input"
WATCH_STATE = """() => {
  const main = document.querySelector("main");
  window.labels = [];
  new MutationObserver(() => labels.push(document.querySelector("#status").textContent))
    .observe(main, { subtree: true, childList: true, characterData: true });
}"""
SAFARIS_LIMIT = """
  const times = [];
  for (const name of ["pushState", "replaceState"]) {
    const call = history[name].bind(history);
    history[name] = (...details) => {
      times.push(performance.now());
      if (times.filter((time) => time > performance.now() - 30000).length > 100)
        console.error("Too many history calls.");
      call(...details);
    };
  }
"""
COSTLY_WORKER = """
  let id;
  const update = (state, cost) =>
    postMessage({ type: "update", id, state, progress: { label: "", fraction: 0, cost } });
  onmessage = ({ data }) => {
    if (data.type === "listening") postMessage({ type: "ready", lock: "" });
    if (data.type === "show") id = data.id;
    if (data.type === "show") update("waiting", { seconds: 42, megabytes: 347.2 });
    if (data.type === "resume") update("done", null);
  };
"""


def holds(app, **texts):
    for name, text in texts.items():
        expect(app.field(name)).to_have_value(text)


def enter(app, **texts):
    """Types, and waits for the address, which needs no Python."""
    for name, text in texts.items():
        app.type(**{name: text})
        expect(app.page).to_have_url(re.compile(f"{name}={text.replace(' ', '[+]')}(&|$)"))


def new_tab(app, route):
    old, app.page = app.page, app.page.context.new_page()
    old.goto("about:blank")
    old.close()
    app.go(route)


def test_history_and_links_leave_the_users_own_input(app):
    app.stall_python()
    app.go("#/icm")
    app.choose_tool("Deal")
    enter(app, stacks="9 8 7", reserve="11")
    while "#/deal" in app.page.evaluate("location.hash"):
        app.back()
    app.choose_tool("Deal")
    holds(app, stacks="9 8 7", reserve="11")

    # What Back restores is saved, and what came after is not lost.
    enter(app, stacks="6 5 4")
    app.page.go_back()
    holds(app, stacks="9 8 7")
    new_tab(app, "#/deal")
    holds(app, stacks="9 8 7")
    app.button(OWN).click()
    holds(app, stacks="6 5 4")

    app.go("#/deal?stacks=1+1&payouts=2")
    expect(app.page.locator("#away")).to_contain_text("From a link")
    app.choose_tool("ICM")
    enter(app, method="montecarlo", trials="2000")
    enter(app, method="exact")
    app.page.go_back()
    holds(app, method="montecarlo")
    app.page.go_forward()
    holds(app, method="exact", trials="2000")
    app.choose_tool("Deal")
    holds(app, stacks="6 5 4", reserve="11")

    app.go("#/deal?stacks=1+1&payouts=2")
    enter(app, reserve="1")
    app.button("Saved").click()
    app.page.locator("dialog").get_by_role("button", name="Stacks 6 5 4").click()
    holds(app, stacks="6 5 4", reserve="11")


def test_storage_opens_the_release_keeps_a_huge_list_and_says_when_it_cannot(app):
    app.stall_python()
    app.before_each_load(
        f"if (location.host) Object.assign(localStorage, {json.dumps(RELEASED['storage'])})"
    )
    app.go("#/deal")
    holds(app, **json.loads(RELEASED["storage"]["stackwise:1:/:draft:deal"])["fields"])
    app.go(RELEASED["packed_link"]["link"])
    holds(app, **RELEASED["packed_link"]["fields"])
    expect(app.page.locator("#link-notice")).to_be_empty()

    app.put("stacks", "".join(f"Player number {n:020}: 1500\n" for n in range(150_000)))
    app.page.evaluate(
        """async () => {
          const folder = document.querySelector("script[type=module]").src;
          const { database } = await import(new URL("state/database.js", folder));
          for (let tries = 0; tries < 300; tries++) {
            if ((await database.getAll("texts")).some((text) => text.length > 6e6)) return;
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
        }"""
    )
    new_tab(app, "#/icm")
    expect(app.field("stacks")).to_have_value(re.compile("^Player number 0+: 1500"))
    expect(app.box("stacks")).to_contain_text("only its start is shown")

    app.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    app.type(payouts="7 3")
    expect(app.page.locator("#toasts")).to_contain_text("could not be saved")
    app.button("日本語").click()
    expect(app.page.locator("#toasts")).to_contain_text("保存できませんでした")


def test_the_keyboard_undoes_the_last_change_wherever_it_was_made(app):
    app.stall_python()
    app.before_each_load(SAFARIS_LIMIT)
    app.go("#/icm?stacks=5+3&payouts=7&gamma=0.5")
    app.field("stacks").press("End")
    app.page.keyboard.type(" 21")
    app.type(method="montecarlo")
    app.page.keyboard.press("ControlOrMeta+z")
    holds(app, stacks="5 3 21", method="exact")
    app.type(gamma="0.25")
    app.field("payouts").fill("8")
    app.box("gamma").get_by_role("slider").press("ArrowRight")
    holds(app, gamma="0.26")
    app.page.keyboard.press("ControlOrMeta+z")
    holds(app, stacks="5 3 21", payouts="8", gamma="0.25")
    app.page.keyboard.press("ControlOrMeta+Shift+z")
    holds(app, gamma="0.26")

    app.page.evaluate(
        """async () => {
          const chips = document.querySelectorAll("#examples button");
          for (let tap = 0; tap < 120; tap++) {
            chips[tap % 2].click();
            await new Promise((resolve) => setTimeout(resolve));
          }
        }"""
    )
    enter(app, payouts="99")


def test_a_phone_shows_a_cut_links_warning_and_scrolls_over_a_slider(visit):
    app = visit(**PHONE)
    app.stall_python()
    app.go("#/icm?stacks=50+30+20&payouts=70+30&gamma=0.5")
    enter(app, payouts="70 35", gamma="0.25")
    slider = app.box("gamma").locator(".track")
    drag(app.page, middle(slider), (0, 120))
    holds(app, gamma="0.25")
    slider.tap()
    expect(app.field("gamma")).not_to_have_value("0.25")
    enter(app, gamma="0.25")

    whole = app.page.url.removeprefix(app.address)
    notes = []
    assert (read_link(whole, notes)[1]["gamma"], notes) == ("0.25", [])
    app.go(whole[:-1])
    warning = app.page.locator("#link-notice")
    expect(warning).to_contain_text("cut short or edited")
    expect(warning).to_be_in_viewport(ratio=1)
    holds(app, gamma="0.2")
    assert violations(app) == []
    app.page.reload()
    app.button("日本語").click()
    expect(warning).to_contain_text("途中で切れている")
    expect(app.page.locator("#form")).to_be_hidden()
    enter(app, gamma="0.3")
    expect(warning).to_be_empty()


def test_tournaments_are_saved_picked_exported_and_imported(visit):
    app, other = visit(), visit()
    for visitor in (app, other):
        visitor.stall_python()
    app.go("#/icm?stacks=5+3+2&payouts=60%25+40%25&pool=900&remaining=40")
    dialog = app.page.locator("dialog")
    app.button("Saved").click()
    app.button("Save the scenario").click()
    expect(dialog).to_contain_text("Give it a name")
    dialog.get_by_role("textbox").fill("<b>Friday</b>")
    app.button("Save the scenario").click()
    expect(app.button("Replace the scenario")).to_be_visible()
    dialog.get_by_role("textbox").fill("Club")
    app.button("Save only the prizes").click()
    app.button("Delete: Club").click()
    dialog.get_by_role("button", name="Undo").click()
    expect(app.button("Delete: Club")).to_be_visible()
    assert violations(app) == []
    with app.page.expect_download() as started:
        app.button("Export all").click()
    exported = started.value.path().read_bytes()
    dialog.get_by_role("button", name="Nine-seat").click()
    holds(app, payouts="50% 30% 20%", pool="900", remaining="")

    other.go("#/akq")
    dialog = other.page.locator("dialog")
    other.button("Saved").click()
    for contents, words in [
        (exported[:-9], "not a whole file"),
        (b'{"stackwise": 9}', "newer version"),
        (b"\xef\xbb\xbf" + exported, "Imported: 2."),
        (exported, "nothing new"),
    ]:
        file = {"name": "saved.json", "mimeType": "application/json", "buffer": contents}
        dialog.locator("[type=file]").set_input_files(file)
        expect(dialog.get_by_role("status")).to_contain_text(words)
    dialog.get_by_role("button", name="Club 60%").click()
    holds(other, stakes="icm", payouts="60% 40%", pool="900")
    other.button("Saved").click()
    dialog.locator(".pick", has_text="<b>Friday</b>").click()
    holds(other, stacks="5 3 2", remaining="40")


def test_costly_work_waits_for_start_and_a_private_field_stays_on_the_device(app):
    def make_private(route):
        site = route.fetch().json()
        icm = next(tool for tool in site["tools"]["en"] if tool["name"] == "icm")
        next(field for field in icm["fields"] if field["name"] == "stacks")["private"] = True
        route.fulfill(json=site)

    app.page.context.route("**/site.json", make_private)
    app.replace_worker(COSTLY_WORKER)
    app.open("icm")
    app.fill(stacks="8 7 6", payouts="9 1")
    expect(app.page.locator("#status")).to_contain_text("about 45 seconds and 350 MB")
    app.button("Start").click()
    expect(app.page.locator("#status")).to_be_hidden()

    app.button("Copy link").click()
    assert read_link(app.clipboard())[1] == app.link == {"payouts": "9 1"}
    new_tab(app, "#/icm?payouts=5+5")
    holds(app, stacks="8 7 6", payouts="5 5")
    app.press("Remove from this device")
    new_tab(app, "#/icm")
    holds(app, stacks="", payouts="5 5")
    assert "8 7 6" not in app.page.evaluate("JSON.stringify(localStorage)")


def test_a_paste_outlives_a_reload_and_leaves_nothing_of_the_last_scenario(app):
    app.stall_python()
    app.go("#/icm?stacks=5+3&payouts=70+30&remaining=300&average=55000")
    app.put("stacks", sample("wpn.txt"))
    app.stop_scripts()
    app.page.reload()
    assert app.wait() == "done"
    notice = app.box("stacks").locator(".notice")
    expect(notice).to_contain_text("Players left 300, Average stack 55000")
    holds(app, remaining="", average="")
    assert "Seat" not in app.page.url

    # The notice's Undo is for the paste, so it goes once there is a later edit.
    app.paste("stacks", sample("pokerstars.txt"))
    expect(notice.get_by_role("button", name="Undo")).to_be_visible()
    app.fill(payouts="60 40")
    expect(notice.get_by_role("button", name="Undo")).to_be_hidden()
    app.press("日本語")
    expect(notice).to_contain_text("ハンド")
    app.press("English")

    app.press("Final table")
    app.page.evaluate("navigator.clipboard.writeText('5000 3000 2000')")
    app.field("stacks").press("ControlOrMeta+End")
    app.field("stacks").press("ControlOrMeta+v")
    holds(app, stacks="5000 3000 2000", gamma="")

    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": "José 5\nBo 3".encode()}
    app.box("stacks").locator("[type=file]").set_input_files(file)
    notice.get_by_role("combobox").select_option("cp1252")
    holds(app, stacks=re.compile("JosÃ©"))

    assert app.fill(stacks="Ann 5 300\nBo 4 200") == "error"
    assert app.press("Ann: 5 300") == "done"
    holds(app, stacks="Ann: 5300\nBo: 4200")

    # Moving gamma draws again, and does not start the simulation again.
    app.open("icm", stacks="50 30 20", payouts="70 30", method="montecarlo", trials="300000")
    app.page.evaluate(WATCH_STATE)
    app.fill(gamma="0.7")
    assert not [label for label in app.page.evaluate("labels") if "Playing" in label]

    # Stop on someone's link, and a carry-over, leave the user's own input alone.
    app.go("#/icm?stacks=4+4+1&payouts=9+1&method=montecarlo&trials=1000000000")
    expect(app.page.locator("#status")).to_contain_text("Playing")
    app.press("Stop")
    expect(app.field("trials")).not_to_have_value("1000000000")
    app.press(OWN)
    holds(app, stacks="50 30 20", trials="300000")

    app.choose_tool("Deal")
    app.fill(stacks="9 8 7", payouts="500 300", reserve="50", unit="10")
    app.choose_tool("ICM")
    app.fill(stacks="3 2 1", payouts="70 30")
    app.show_button("Make a deal").evaluate(
        """button => {
          const stacks = document.querySelector("[name=stacks]");
          stacks.value = "30 20 15";
          stacks.dispatchEvent(new Event("input"));
          button.click();
        }"""
    )
    holds(app, reserve="50", unit="10", stacks="30 20 15")
    app.press(OWN)
    holds(app, stacks="9 8 7", payouts="500 300")


def test_what_is_left_of_an_example_is_dropped_or_named(app):
    app.stall_python()
    app.go("#/equity")
    app.put("hands", "AK vs QQ")
    holds(app, board="")
    app.go("#/preflop")
    app.put("stacks", "10 20 30")
    holds(app, payouts="")
    app.go("#/deal")
    app.put("stacks", "10 20 30")
    expect(app.page.locator("#about")).to_contain_text("Still from the example")
    app.page.locator("#about").get_by_role("button", name="Prizes").click()
    expect(app.field("payouts")).to_be_focused()
    app.type(payouts="50 30 20")
    holds(app, reserve="", unit="")
    expect(app.page.locator("#about")).to_be_hidden()

    app.go("#/payouts?entrants=31&buyin=50")
    app.button("Saved").click()
    app.page.locator("dialog").get_by_role("button", name="Nine-seat sit-and-go").click()
    holds(app, entrants="31", model="shares", shares="50% 30% 20%")
