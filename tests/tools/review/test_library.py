"""The library, driven as the page drives it."""

import json
import zlib
from base64 import b64decode
from dataclasses import replace
from pathlib import Path
from time import sleep

import pytest

import pyapp
from pyapp.app.packing import key_of
from pyapp.app.run import SLICE_SECONDS
from pyapp.reading.histories.reader import read_hands
from pyapp.steps import finish
from pyapp.tools.review.judging import Reviewer
from pyapp.tools.review.library import entries, importing
from pyapp.tools.review.library.rows import record_of, record_row
from pyapp.tools.review.results import overview
from pyapp.tools.review.setting import Mystery, Setting
from pyapp.view.plain import plain
from tests.reading.histories.test_traps import zipped
from tests.reading.texts import sample
from tests.tools.review.library_page import Page
from tests.tools.review.month import files_of, month
from tests.tools.review.test_later_rounds import SHORT_NUTS

MONTH = month(6)
FILES = files_of(MONTH)
HANDS = sum(len(it.hands) for it in MONTH)
FORMAT_1 = Path(__file__).parent / "library-1.jsonl"
"""An export as format 1 wrote it. It is never rewritten."""


@pytest.fixture(scope="module")
def solved():
    """The ids of the hands that the solver is asked for. It answers a repeat from memory."""
    ids, answers, review = [], {}, Reviewer.review

    def counted(reviewer, record, setting):
        ids.append(record.id)
        if (key := key_of((record, setting))) not in answers:
            answers[key] = finish(review(reviewer, record, setting))
        sleep(SLICE_SECONDS)  # So that the page can come between any two hands.
        yield 0
        return answers[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Reviewer, "review", counted)
        yield ids


@pytest.fixture
def judged(solved):
    solved.clear()
    return solved


@pytest.fixture(scope="module")
def stored(solved):
    return Page().drop(FILES).show().host.entries


@pytest.fixture
def page(stored):
    return Page(dict(stored)).show()


def figures(page):
    return plain(overview([*page.library.digests.values()]))


def roughly(value):
    if isinstance(value, dict):
        return {key: roughly(part) for key, part in value.items()}
    if isinstance(value, list):
        return [*map(roughly, value)]
    return pytest.approx(value, rel=1e-5) if isinstance(value, float) else value


def held(page):
    return sum(digest.hands for digest in page.library.digests.values())


def test_the_command_gives_the_same_leaks_and_results(page):
    result = pyapp.run("review", hands="\n\n".join(FILES.values()), tournament="all")
    own = figures(page)
    assert own == roughly({key: result[key] for key in own})
    worst = own["leaks"]["seat"][0]
    assert worst["sentence"] == "You fold too much in the big blind against pushes."
    assert worst["frequency"] > worst["solution_frequency"] + 0.2
    assert own["totals"]["won"] == pytest.approx(sum(it.won for it in MONTH), abs=1e-3)
    euros = sum(it.profit for it in MONTH if it.site == "Winamax")
    assert {it["currency"]: it["profit"] for it in own["returns"]} == pytest.approx(
        {"€": euros, "$": sum(it.profit for it in MONTH) - euros}
    )


def test_the_worst_leak_leads_to_its_hands_solver_and_drill_with_nothing_solved(stored, judged):
    page = Page(dict(stored)).show()
    assert "Your costliest leak: You fold too much in the big blind against pushes." in page.text
    cards = page.press("See its hands").block("leak-hands")["rows"][0][0]
    assert "Preflop: folding loses" in page.tap("leak-hands").text
    assert page.block("replay-actions")["columns"][0]["label"] == cards
    assert page.press("Open in Preflop")["tool"] == "preflop"
    first = dict(page.focus)
    assert page.press("Next hand of this leak").focus != first
    assert (
        f"What do you do with {cards}?"
        in page.press("Back to the leak").press("Drill this leak").text
    )
    assert "A miss: “Fold” loses" in page.press("Fold").text
    assert len(page.block("quiz-grid")["cells"]) == 169
    assert judged == []


def test_no_hand_counts_twice_and_a_grown_file_adds_only_its_new_hands(judged):
    played = max(MONTH, key=lambda it: len(it.hands))
    name, text = next(iter(played.files.items()))
    cut = text.index(played.hands[3]) + played.hands[3].index(
        "*** HOLE" if "HOLE" in text else "Dealt"
    )
    page = Page().drop({f"s{name}": played.summary, name: text[:cut]}).show()
    assert held(page) == len(judged) == 4
    page.drop({name: text, "again.zip": zipped(played.files), "old.txt": text[:cut]}).show()
    assert held(page) == len(played.hands)
    assert len(judged) == len(played.hands) + 1  # The hand that was cut short is now whole.
    assert f"Added {len(played.hands) - 4} hands, and 0 new tournaments." in page.text
    assert figures(page) == figures(Page().drop(played.files).show())


def test_filters_and_splits(page):
    def listed(**focus):
        return [row[2] for row in page.show(tab="tournament", **focus).block("setting")["rows"]]

    assert listed(site="Winamax") == ["Winamax"] * 2
    assert listed(site="", **{"buy-in": "15"}) == ["GGPoker"] * 2
    assert listed(dates="7d", **{"buy-in": ""}) == ["Winamax", "GGPoker"]
    assert "No tournament fits" in page.show(site="PokerStars").text
    assert "at 0 to 8 big blinds" in page.show(site="", dates="", tab="", by="depth").text
    page.language = "ja"
    assert "フォールド" in page.show(per="buy_ins", by="stage").text


def test_prizes_are_kept_offered_by_name_and_judge_only_their_tournament(judged):
    first, second = (next(iter(it.files.items())) for it in MONTH if it.site == "GGPoker")
    page = Page().drop(dict([first, second])).show(tab="tournament")
    page.tap("setting").fields["payouts"] = "30 10"
    assert "not in your library yet" in page.show().text
    assert not any(digest.typed for digest in page.library.digests.values())
    page.press("Keep these prizes")
    judged.clear()
    page = Page(page.host.entries).show(tab="tournament")
    assert [row[-1] for row in page.block("setting")["rows"]] == ["From you", "Chips"]
    assert page.tap("setting").fields["payouts"] == "30 10"
    assert judged == []
    page.press("The whole library").tap("setting", 1)
    assert "which has the same name" in page.text
    assert page.press("Use them here").fields["payouts"] == "30 10"
    assert len(judged) == first[1].count("Poker Hand #")


@pytest.mark.parametrize(
    "change",
    [
        {"tiers": ((60, 1), (40, 1))},
        {"entries": 9},
        {"total_chips": 1e6},
        {"typed_heads": {"": 5}},
        {"first_head": 5},
        {"bounty_paid": 0.5},
        {"bounty_pool": 50},
        {"mystery": Mystery(50, 2, 2)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_kept_verdict_lapses_with_anything_that_it_was_played_for(change):
    [record], setting = finish(read_hands(SHORT_NUTS, [])), Setting(((70, 1), (30, 1)))
    assert entries._mark(record, replace(setting, **change)) != entries._mark(record, setting)


def test_the_forms_hands_go_in_with_one_tap_and_their_prizes():
    page = Page(library="no", hands=SHORT_NUTS, payouts="70 30").show()
    told = page.view["blocks"][0]["sentence"]
    page.press("Add to my library").fields.pop("payouts")
    page = Page(page.host.entries).show(tab="tournament").tap("setting")
    assert (page.view["blocks"][0]["sentence"], page.fields["payouts"]) == (told, "70 30")
    assert "River: folding loses" in page.tap("decisions").text
    assert page.press("Open in Postflop")["tool"] == "postflop"
    page.show(hand="").press("Quiz me on my mistakes")
    assert "A miss: “Fold” loses" in page.press("Fold").text


def test_stop_leaves_the_hands_readable_and_a_reload_goes_on(judged, monkeypatch):
    monkeypatch.setattr("pyapp.tools.review.library.background.SAVE_SECONDS", 0)
    monkeypatch.setattr("pyapp.app.run.PARTIAL_SECONDS", 0)
    monkeypatch.setattr("pyapp.app.run.WORK_PER_VIEW", 0)
    page = Page().drop(FILES)
    page.show(until=lambda: page.view and "See its hands" in page.text).ask("stop")
    stamps = (it for key, it in page.host.entries.items() if key.startswith("digest/"))
    done = sum(entries.digest_in(stamp).seen for stamp in stamps)
    assert 0 < done < HANDS
    assert judged[0] in "".join(MONTH[-1].hands)
    judged.clear()
    assert "folding loses" in page.press("See its hands").tap("leak-hands").text
    assert judged == []
    Page(page.host.entries).show()
    assert len(judged) == HANDS - done


def test_two_tabs_lose_nothing(judged):
    played = max(MONTH, key=lambda it: len(it.hands))
    one = Page().drop({"a": "\n\n".join(played.hands[:4]), "s": played.summary})
    one.show(until=lambda: len(judged) > 1)
    Page(one.host.entries).drop(played.files).show(until=lambda: len(judged) > 2)
    [digest] = one.show().library.digests.values()
    assert (digest.hands, digest.seen >= 4) == (len(played.hands), True)


def test_an_export_joins_another_library_and_needs_no_judging(page, judged):
    other = Page().deliver("x", page.exported(), is_export=True).show()
    assert figures(other) == figures(page)
    other.deliver("x", page.exported()[:-40], is_export=True).show()
    assert "A part of this export is damaged." in other.text
    other.deliver("x", page.exported().replace(b":1,", b":2,"), is_export=True).show()
    assert "a newer Stackwise" in other.text
    assert (held(other), judged) == (HANDS, [])


def test_format_1_opens_whole_and_is_what_is_written(judged, monkeypatch):
    monkeypatch.setattr(entries, "JUDGING", 1)
    page = Page().deliver("x", FORMAT_1.read_bytes(), is_export=True).show(tab="tournament")

    def contents(export):
        lines = map(json.loads, export.splitlines())
        return [json.loads(zlib.decompress(b64decode(line["tournament"]))) for line in lines]

    assert contents(page.exported()) == contents(FORMAT_1.read_bytes())
    assert [row[-1] for row in page.block("setting")["rows"]].count("From you") == 1
    assert "Drill this leak" in page.text
    assert judged == []


def test_a_new_version_of_the_judging_judges_again(judged, monkeypatch):
    page = Page().drop(MONTH[2].files).show()
    monkeypatch.setattr(entries, "LAYOUT", 99)
    assert figures(Page(page.host.entries).show()) == figures(page)
    assert len(judged) == len(MONTH[2].hands)
    monkeypatch.setattr(entries, "JUDGING", 99)
    assert figures(Page(page.host.entries).show()) == figures(page)
    assert len(judged) == 2 * len(MONTH[2].hands)


def test_every_sample_hand_comes_back_as_it_was_read():
    count = 0
    for path in sorted((Path(__file__).parents[2] / "samples").rglob("*.*")):
        try:
            records = finish(read_hands(sample(path.name), []))
        except (pyapp.InputError, UnicodeError, OSError):
            continue
        for record in records:
            back = record_of(json.loads(json.dumps(record_row(record))))
            plain_parts = {"warnings": (), "fault": None}
            assert key_of(replace(back, **plain_parts)) == key_of(replace(record, **plain_parts))
            assert plain([back.fault, back.warnings]) == plain([record.fault, record.warnings])
            count += 1
    assert count > 30


def test_a_removed_tournament_can_be_added_again(page):
    page.show(tab="tournament").tap("setting").press("Remove this tournament")
    assert held(page) == HANDS - len(MONTH[-1].hands)
    assert held(page.drop(FILES).show()) == HANDS


def test_a_damaged_tournament_is_mended_by_its_files(page):
    page.host.entries[f"tournament/Winamax/{MONTH[-1].number}"] = b"damaged"
    assert page.show(tab="tournament").tap("setting").error["field"] == "tournament"
    page = Page(page.host.entries).drop(FILES).show(tab="tournament")
    assert page.tap("setting").error is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_is_the_same_file(encoding, judged):
    files = {name: it.replace("\n", "\r\n").encode(encoding) for name, it in MONTH[2].files.items()}
    assert figures(Page().drop(files).show()) == figures(Page().drop(MONTH[2].files).show())


def test_a_full_disk_is_said_and_the_library_still_shows(page):
    page.host.room = sum(map(len, page.host.entries.values())) + 100
    page.drop({"wpn.txt": sample("wpn.txt")}).show()
    assert "storage is full or blocked, so not everything was kept" in page.text
    assert "Your costliest leak" in page.text


def test_limits_and_bad_files_are_refused_by_name(page, monkeypatch):
    page.deliver("huge.txt", b"x", size=2**30 + 1).show()
    assert "limit of 1,024 MB" in page.text
    page.deliver("large.txt", b"x", size=2**27).drop({"notes.txt": "Hello", "a.zip": b"PK\3\4"})
    for reason in ("large.txt: This file is larger", "notes.txt: No hand", "“a.zip” is damaged"):
        assert reason in page.show().text
    monkeypatch.setattr(importing, "MOST_HANDS", HANDS)
    assert "The library is full" in page.drop({"wpn.txt": sample("wpn.txt")}).show().text
    assert held(page) == HANDS


def test_a_hand_that_breaks_the_solver_holds_up_no_other(monkeypatch):
    review = Reviewer.review

    def broken(reviewer, record, setting):
        assert not record.id.endswith("1000")
        return review(reviewer, record, setting)

    monkeypatch.setattr(Reviewer, "review", broken)
    with pytest.warns(UserWarning, match="was not judged"):
        page = Page().drop(FILES).show()
    assert sum(digest.seen for digest in page.library.digests.values()) == HANDS - 1
    assert "through a fault in Stackwise" in page.text


def test_only_the_page_has_a_library():
    with pytest.raises(pyapp.InputError, match="Only the page has one"):
        pyapp.run("review", library="yes")
