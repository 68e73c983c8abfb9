"""Pastes, files and exports, in the real page."""

import csv

from playwright.sync_api import expect

from tests.matching import SAMPLES
from tests.reading.texts import sample

DROP = """(zone, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "counts.txt"));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def players(app):
    return [row[:2] for row in app.rows("equities")]


def pick(app, name, file):
    app.box(name).locator("input[type=file]").set_input_files(file)


def download(app, table):
    with app.page.expect_download() as started:
        app.block(table).get_by_role("button", name="Download CSV").click()
    return started.value.path()


def test_a_pasted_hand_becomes_the_clean_list_and_can_be_undone(app):
    history = sample("pokerstars-bounty.txt")
    app.open("icm", stacks="5 3", payouts="60 50 40 30 20 10")
    assert app.paste("stacks", history) == "done"
    expect(app.box("stacks")).to_contain_text("5 players from a PokerStars hand")
    assert app.link["stacks"].splitlines()[1:3] == ["Marrow_Jack: 21350", '"ottoline (7)": 9300']
    assert players(app)[2] == ["ottoline (7)", "9,300"]
    expect(app.results).to_contain_text("How many players are left", ignore_case=True)

    app.box("stacks").get_by_role("button", name="Undo").click()
    expect(app.field("stacks")).to_have_value("5 3")

    assert app.paste("stacks", "Name,Chips\nAlice,1500\nBob,\nCara,900") == "error"
    expect(app.box("stacks")).to_contain_text("Line 3: “Bob” has no number")


def test_files_come_in_and_go_out(app):
    app.open("icm", stacks="5 3", payouts="70 30")
    app.box("stacks").evaluate(DROP, [*(SAMPLES / "spreadsheet-utf16.txt").read_bytes()])
    expect(app.field("payouts")).to_have_value("$1800\n$1080\n$720\n$400\n$250")
    app.wait()
    assert players(app)[2:4] == [['Sam "Tiny" Orr', "9,050"], ["林 美玲", "76,000"]]

    file = download(app, "equities")
    assert file.read_bytes().startswith("Player,Stack,".encode("utf-8-sig"))
    clean = app.field("stacks").input_value()
    pick(app, "stacks", SAMPLES / "shift-jis.csv")
    expect(app.block("equities")).to_contain_text("能登 ソラ")
    pick(app, "stacks", file)
    expect(app.field("stacks")).to_have_value(clean)

    pick(app, "payouts", SAMPLES / "hrc-structure.json")
    expect(app.field("total_chips")).to_have_value("3000000")
    pick(app, "stacks", {"name": "a.xlsx", "mimeType": "application/zip", "buffer": b"PK\x03\x04"})
    expect(app.box("stacks")).to_contain_text("Save it as CSV")


def test_names_stay_text(app):
    names = ["<b>x</b>", "=1+1", "1500"]
    app.open("icm", stacks="<b>x</b>: 500\n=1+1: 300\n1500: 200", payouts="70 30")
    assert [name for name, _ in players(app)] == names
    expect(app.results.locator("b")).to_have_count(0)

    app.page.get_by_role("tab", name="Places").click()
    chart = app.block("places")
    chart.wait_for()
    assert sorted(chart.locator("tbody .name").all_text_contents()) == sorted(names)

    app.page.get_by_role("tab", name="Equities").click()
    with download(app, "equities").open(encoding="utf-8-sig", newline="") as file:
        assert [row[0] for row in csv.reader(file)][1:4] == ["<b>x</b>", "'=1+1", "1500"]
