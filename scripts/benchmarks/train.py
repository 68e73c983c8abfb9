"""The trainer: from a tap to the next screen, while later tables are being solved."""

import statistics
from collections.abc import Iterator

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


def measure(bench: Bench) -> Iterator[Row]:
    page = bench.page
    page.goto(f"{bench.address}#/train?{'&'.join(map('='.join, FINAL_TABLE.items()))}")
    page.wait_for_selector(".quiz", timeout=120_000)
    wait_for_result(page)
    waits = page.evaluate(PLAY, [QUESTIONS, THINKING_MS])
    for what, times in (("The next question", waits[1::2]), ("The verdict", waits[::2])):
        yield at_most(f"{what} at a final table, median", statistics.median(times), 100, "ms")
        yield at_most(f"{what}, slowest of {QUESTIONS}", max(times), 100, "ms")
    timing = bench.scenario("train", FINAL_TABLE)
    yield within("Solving one table", timing.answer, 3, timing.native_answer)
