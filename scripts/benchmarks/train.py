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
    verdicts, questions = waits[::2], waits[1::2]
    yield at_most("The next question, median", statistics.median(questions), 100, "ms")
    yield at_most(f"The next question, slowest of {QUESTIONS}", max(questions), 100, "ms")
    yield Row("The verdict with its grid, median", f"{statistics.median(verdicts):.0f} ms")
    timing = bench.scenario("train", FINAL_TABLE)
    yield within("Solving a final table", timing.answer, 3, timing.native_answer)
