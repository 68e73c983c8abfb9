"""What was stored opens whole, and a reload, a double tap or another file loses nothing."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pyapp.app.links import inherited, read_link
from pyapp.core.tool import load_tool
from pyapp.reading.histories.reader import find_hands
from pyapp.steps import finish
from pyapp.tools.review.choosing import tournaments_of
from tests.e2e.test_workspace import holds
from tests.e2e.visitor import PHONE
from tests.reading.texts import sample

STORED = json.loads((Path(__file__).parents[1] / "released" / "stored-2.json").read_bytes())
RESTORE = """async (stored) => {
  Object.assign(localStorage, stored.localStorage);
  Object.assign(sessionStorage, stored.sessionStorage);
  const opening = indexedDB.open("stackwise:/", 1);
  opening.onupgradeneeded = () => {
    for (const [name, rows] of Object.entries(stored.indexedDB)) {
      const shelf = opening.result.createObjectStore(name);
      for (const [key, value] of rows) shelf.put(value, key);
    }
  };
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  opening.result.close();
}"""
PASTE = """text => {
  const [box, clipboardData] = [document.querySelector("[name=stacks]"), new DataTransfer()];
  clipboardData.setData("text/plain", text);
  box.select();
  const details = { clipboardData, bubbles: true, cancelable: true };
  box.dispatchEvent(new ClipboardEvent("paste", details));
}"""


def file_of(text, name="a.txt"):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def shows(app, stored):
    tool, fields = inherited(stored["tool"], stored["fields"])
    expect(app.page.locator("#page")).to_have_attribute("data-tool", tool)
    holds(app, **fields)


def pick(app, text):
    app.button("Saved").click()
    app.page.locator("dialog .pick", has_text=text).first.click()


def test_what_release_2_stored_opens_whole(app):
    app.stall_python()
    app.go("manual/index.html")
    app.page.evaluate(RESTORE, STORED)
    for tool, fields in STORED["drafts"].items():
        if tool != "postflop":
            app.go(f"#/{tool}")
            shows(app, {"tool": tool, "fields": fields})
    app.go("#/postflop")
    pick(app, "Ks9h5d2c")
    holds(app, **STORED["drafts"]["postflop"])
    for saved in STORED["saved"]:
        pick(app, saved["name"])
        shows(app, saved)
    for link in STORED["links"]:
        app.go(link["link"])
        shows(app, link)
        expect(app.page.locator("#link-notice")).to_be_empty()
    app.button("Saved").click()
    with app.page.expect_download() as started:
        app.button("Export all").click()
    assert json.loads(started.value.path().read_bytes()) == json.loads(STORED["export"])


def test_the_home_page_imports_an_export_and_warns_once_that_it_may_be_cleared(visit):
    app = visit(**PHONE)
    app.stall_python()
    app.go()
    dialog = app.page.locator("dialog")
    app.page.locator("#inbox [type=file]").set_input_files(file_of(STORED["export"]))
    expect(dialog).to_contain_text("Imported: 5.")
    expect(dialog).to_contain_text("may clear what is saved")
    with app.page.expect_download():
        app.button("Export now").click()
    dialog.locator(".pick", has_text="Turn spot").click()
    shows(app, next(saved for saved in STORED["saved"] if saved["tool"] == "river"))

    app.page.click(".brand")
    app.button("Saved and import").click()
    dialog.locator(".pick", has_text="Club prizes").click()
    holds(app, payouts="600 400 250")
    app.button("Saved").click()
    dialog.get_by_role("textbox").fill("Twice")
    app.button("Save the scenario").evaluate("button => { button.click(); button.click(); }")
    expect(dialog).to_contain_text("Saved “Twice”")
    app.button("Delete: Twice").dblclick(delay=80)
    expect(dialog).to_contain_text("Deleted “Twice”")
    expect(dialog.get_by_role("button", name=re.compile("^Delete"))).to_have_count(4)
    expect(dialog).not_to_contain_text("may clear")


@pytest.mark.parametrize("lines", [3, 5000])
def test_a_paste_outlives_a_reload_that_began_before_its_address_was_written(app, lines):
    app.stall_python()
    app.go("#/icm?stacks=5+3&payouts=70+30")
    holds(app, stacks="5 3")
    text = "Ann 1500\n" * lines
    # The page lives on while the server is slow to answer the reload.
    held = []
    app.page.route(app.address, lambda route: held.append(route), times=1)
    with app.page.expect_console_message(lambda message: message.text == "written"):
        app.page.evaluate(
            f"""text => {{
              const push = history.pushState.bind(history);
              history.pushState = (...details) => {{ push(...details); console.log("written"); }};
              setTimeout({PASTE}, 700, text);
            }}""",
            text,
        )
        app.page.context.new_cdp_session(app.page).send("Page.reload")
    with app.page.expect_event("load"):
        held[0].continue_()
    holds(app, stacks=text)


def test_a_file_outlives_a_reload_and_each_tournament_has_its_own_prizes(app):
    first, second = (example.fields["hands"][:3000] for example in load_tool("review").examples)
    app.stall_python()
    app.go("#/review")
    app.box("hands").locator("[type=file]").set_input_files(file_of(first))
    expect(app.box("hands")).to_contain_text("The file opens as soon as Python is ready.")
    app.type(payouts="65 35")
    app.stop_scripts()
    app.page.reload()
    holds(app, hands=first, payouts="65 35")
    app.wait()
    app.box("hands").locator("[type=file]").set_input_files(file_of(second))
    holds(app, hands=second, payouts="")
    app.press("Put back")
    holds(app, payouts="65 35")

    both = f"{first}\n\n{second}"
    app.box("hands").locator("[type=file]").set_input_files(file_of(both))
    holds(app, hands=both)
    earlier, latest = (tournaments_of(finish(find_hands(both)))[at].key for at in (1, 0))
    app.fill(payouts="70 30", tournament=latest)
    holds(app, payouts="70 30")
    app.type(tournament=earlier)
    holds(app, tournament=earlier, payouts="")

    app.open("preflop")
    app.paste("stacks", sample("pokerstars.txt"))
    expect(app.page.locator("#about")).to_be_hidden()

    app.go("#/icm?_crc=0&stacks=5+3&payouts=7")
    app.wait()
    app.button("Copy link").click()
    notes = []
    assert (read_link(app.clipboard(), notes)[1]["stacks"], len(notes)) == ("5 3", 1)


def test_a_database_that_the_browser_closed_is_opened_again(app):
    app.stall_python()
    app.before_each_load(
        """const open = indexedDB.open.bind(indexedDB);
        window.openings = [];
        indexedDB.open = (...details) => openings[openings.push(open(...details)) - 1];"""
    )
    app.go("#/deal")
    app.button("Saved").click()
    app.page.fill("#saved-name", "Friday")
    app.page.evaluate("openings.forEach((opening) => opening.result.close())")
    app.button("Save the scenario").click()
    expect(app.page.locator("dialog")).to_contain_text("Saved “Friday”")
