"""The trainer: from a tap to the next screen, while later tables and flops are being solved."""

import math
import statistics
from collections.abc import Iterator
from urllib.parse import urlencode

from playwright.sync_api import Page

from scripts.benchmarks.harness import Bench, Row, at_most, within
from scripts.browsing import wait_for_result

FINAL_TABLE = {"format": "final", "shortest": "10", "deepest": "30"}
QUESTIONS = 30
THINKING_MS = 400

PLAY = """async ([questions, thinking]) => {
    const waits = [];
    for (let tap = 0; tap < 2 * questions; tap++) {
        await new Promise((go) => setTimeout(go, thinking));
        const before = document.querySelector(".quiz .score").textContent;
        const start = performance.now();
        document.querySelector(".quiz > .moves button").click();
        do await new Promise(requestAnimationFrame);
        while ((document.querySelector(".quiz .score")?.textContent ?? before) === before);
        waits.push(performance.now() - start);
    }
    return waits;
}"""

WHOLE_HANDS = {"play": "hands", "format": "six", "shortest": "20", "deepest": "100"}
FLOPS = 20
DECIDING_MS = 5000

# Someone who never folds, and so often leaves the line that the solution would take.
PLAY_HANDS = """async ([flops, deciding]) => {
    const waits = { Flop: [], Turn: [], River: [] };
    const text = (selector) => document.querySelector(selector)?.textContent.trim();
    const moves = () => [...document.querySelectorAll(".quiz > .moves button")];
    const street = () => text("#results .headline").split(":")[0];
    while (waits.Flop.length < flops) {
        await new Promise((go) => setTimeout(go, deciding));
        const [before, from, start] = [text(".quiz .score"), street(), performance.now()];
        moves().find((move) => !move.textContent.includes("Fold")).click();
        let reached;
        do {
            await new Promise(requestAnimationFrame);
            if (street() !== from && street() in waits) reached ??= street();
        } while (!moves().length || text(".quiz .score") === before);
        waits[reached]?.push((performance.now() - start) / 1000);
    }
    return waits;
}"""


def measure(bench: Bench) -> Iterator[Row]:
    page = _opened(bench, FINAL_TABLE)
    waits = page.evaluate(PLAY, [QUESTIONS, THINKING_MS])
    verdicts, questions = waits[::2], waits[1::2]
    yield at_most("The next question, median", statistics.median(questions), 100, "ms")
    yield at_most(f"The next question, slowest of {QUESTIONS}", max(questions), 100, "ms")
    yield Row("The verdict with its grid, median", f"{statistics.median(verdicts):.0f} ms")
    timing = bench.scenario("train", FINAL_TABLE)
    yield within("Solving a final table", timing.answer, 3, timing.native_answer)
    yield from _whole_hands(bench)


def _whole_hands(bench: Bench) -> Iterator[Row]:
    bench.restart()
    waits = _opened(bench, WHOLE_HANDS).evaluate(PLAY_HANDS, [FLOPS, DECIDING_MS])
    flops, turns = (
        sorted(waits[it])[math.ceil(0.9 * len(waits[it])) - 1] for it in ("Flop", "Turn")
    )
    yield at_most("Whole hands at 5 s a decision: the wait at nine flops in ten", flops, 3, "s")
    yield Row("… and at nine turns in ten", f"{turns:.2f} s, {bench.memory():.0f} MB")


def _opened(bench: Bench, fields: dict[str, str]) -> Page:
    bench.page.goto(f"{bench.address}#/train?{urlencode(fields)}")
    bench.page.wait_for_selector(".quiz", timeout=120_000)
    wait_for_result(bench.page)
    return bench.page
