"""The library in the real page, with the browser's own storage."""

import pytest
from playwright.sync_api import expect

from tests.e2e.axe import violations
from tests.e2e.test_workspace import holds
from tests.e2e.visitor import PHONE
from tests.tools.review.month import files_of, month

MONTH = month(18, big=250)
HANDS = sum(len(it.hands) for it in MONTH)
WORST = "You fold too much in the big blind against pushes."

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files))
        dataTransfer.items.add(new File([text], name));
    document.querySelector("#results").dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
FILL_THE_DISK = """() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
NO_SOLVING = "import pyapp.tools.review.judging as it; it.Reviewer.review = None"


@pytest.mark.cold
def test_a_month_is_dropped_and_its_worst_leak_is_followed(app, tmp_path):
    page = app.page
    app.open("review")
    page.evaluate(DROP, files_of(MONTH[:-2]))
    expect(app.results).to_contain_text("and 16 new tournaments")
    page.evaluate(DROP, files_of(MONTH[:-1]))
    expect(app.results).to_contain_text("and 1 new tournament.")
    expect(app.results).to_contain_text("were there already")
    app.wait()

    # After a reload, nothing of this needs the solver.
    page.reload()
    expect(app.headline).to_contain_text(f"Your costliest leak: {WORST}")
    app.wait()
    page.workers[0].evaluate("code => pyodide.runPython(code)", NO_SOLVING)
    assert violations(app) == []
    app.block("site").locator("select").select_option(label="Winamax")
    page.click('[data-tab="tournament"]')
    expect(app.block("setting").locator("tbody tr")).to_have_count(5)
    app.block("site").locator("select").select_option(index=0)
    app.press("See its hands")
    app.block("leak-hands").locator("tbody tr").first.click()
    expect(app.headline).to_contain_text("Preflop: folding loses")
    loss = app.headline.inner_text().partition("loses ")[2][:3]
    app.press("Open in Preflop")
    page.wait_for_url(lambda url: "#/preflop?" in url)
    expect(app.headline).to_contain_text(f"folding loses {loss}")
    app.back()
    app.press("Back to the leak")
    app.press("Drill this leak")
    expect(app.headline).to_contain_text("BB, SB pushes. What do you do with")
    app.block("quiz").get_by_role("button", name="Call").click()
    expect(app.headline).to_contain_text("Right")
    app.press("Leave the quiz")
    app.press("Back to the leaks")

    page.click('[data-tab="library"]')
    with page.expect_download() as download:
        app.block("keeping").get_by_role("button", name="Export").click()
    download.value.save_as(export := tmp_path / download.value.suggested_filename)
    app.press("Remove from this device")
    app.press("Clear the library")
    expect(app.headline).to_contain_text("Your library is empty.")
    with page.expect_file_chooser() as chooser:
        app.button("Add files").click()
    chooser.value.set_files(export)
    expect(app.results).to_contain_text(f"Added {HANDS - len(MONTH[-1].hands)} hands")
    expect(app.headline).to_contain_text(WORST)
    app.wait()

    page.workers[0].evaluate(FILL_THE_DISK)
    page.evaluate(DROP, MONTH[-1].files)
    expect(app.results).to_contain_text("storage is full or blocked, so not everything was kept")
    expect(app.headline).to_contain_text(WORST)


def test_one_file_goes_in_with_one_tap_and_leaves_the_device_with_the_form(visit):
    app = visit(**PHONE)
    app.open("review")
    app.paste("hands", "\n\n".join(hand for played in MONTH[:4] for hand in played.hands))
    app.fill(payouts="7 2")
    app.press("Add to my library")
    expect(app.results).to_contain_text("and 4 new tournaments")
    app.page.click('[data-tab="tournament"]')
    latest = app.block("setting").locator("tbody tr").first
    expect(latest).to_contain_text("From you")
    latest.click()
    expect(app.results).to_contain_text("The prizes that you gave are kept with this tournament.")
    holds(app, payouts="7 2")

    app.fill(library="no")
    expect(app.box("hands")).to_contain_text("from 4 tournaments")
    holds(app, tournament="")
    app.box("hands").get_by_role("button", name="Remove from this device").click()
    app.button("Clear the library").click()
    app.fill(library="yes")
    expect(app.headline).to_contain_text("Your library is empty.")
