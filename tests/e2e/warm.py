"""A Python that has already started, lent to one test after another.

It is the site's own worker, in a browser context of its own. So each test's context is still new,
with its own storage, address, language and screen. Only the messages cross between the two.
"""

from contextlib import contextmanager, suppress

from playwright.sync_api import Error

START = """(script) => new Promise((resolve, reject) => {
    window.python = new Worker(script, { type: "module" });
    python.onerror = () => reject(new Error(`${script} did not load`));
    python.onmessage = ({ data }) => {
        if (data.type === "failed") reject(new Error(data.detail));
        if (data.type === "ready") resolve();
    };
    python.postMessage({ type: "listening" });
})"""

LOAD_THE_REST = """async () => {
    const { install } = await import(new URL("python.js", location.href));
    const { onDemand } = await (await fetch("runtime.json")).json();
    for (const [name, { path }] of Object.entries(onDemand))
        await install(pyodide, name, await fetch(`/${path}`));
}"""
"""Or what a test has to download would depend on the tests before it."""

DRAIN = """() => new Promise((resolve) => {
    python.onmessage = ({ data }) => {
        if (typeof data !== "string" || JSON.parse(data).id !== -1) return;
        python.onmessage = (event) => toPage(JSON.stringify(event.data));
        resolve();
    };
    python.postMessage({ type: "hold", id: -1, language: "en", texts: {}, held: {} });
})"""
"""The worker answers in order, so after this reply no earlier request or answer is on its way."""

NEW_SESSION = """
import gc
for session in [it for it in gc.get_objects() if type(it) is pyapp.app.session.Session]:
    if session._run:
        session._run.free_workers()
    session.__init__(session._host)
"""

FORGET = """async (code) => {
    pyodide.runPython(code);
    const { forgetAll, keep } = await import(new URL("solutions.js", location.href));
    forgetAll();
    // Writes take turns, so this one ends after the forgetting.
    await keep("", new Uint8Array());
}"""

STAND_IN = """{
    const RealWorker = Worker;
    window.Worker = function (script, options) {
        if (!String(script).endsWith("/runtime/worker.js")) return new RealWorker(script, options);
        window.Worker = RealWorker;
        const worker = {
            postMessage(message) {
                if (message.type !== "listening") toPython(JSON.stringify(message));
                else setTimeout(() => worker.onmessage({ data: { type: "ready", lock: "" } }));
            },
            terminate() {},
        };
        // As a task of its own, so that an error in it is the page's and fails the test.
        window.fromPython = (text) => {
            setTimeout(() => worker.onmessage({ data: JSON.parse(text) }));
        };
        return worker;
    };
}"""


class WarmPython:
    def __init__(self, new_visitor, site):
        self._new_visitor = new_visitor
        self._script = next(site.glob("app/*/runtime/worker.js")).relative_to(site).as_posix()
        self._home = self._worker = self._borrower = None
        self._has_failed = False

    @contextmanager
    def lent_to(self, page):
        """Serves the page that is loaded within, if free. Any later load starts its own Python."""
        if self._borrower:
            yield
            return
        if self._home is None:
            self._start()
        self._borrower = page
        page.expose_function("toPython", self._to_python)
        with page.add_init_script(STAND_IN):
            yield

    def take_back(self):
        """Leaves no run and no kept solution. Returns the errors in the worker's console."""
        if self._borrower is None:
            return []
        self._borrower = None
        # It is trusted again only once it has been cleaned.
        home, self._home = self._home, None
        if self._has_failed:
            home.page.context.close()
        else:
            home.page.evaluate(DRAIN)
            self._worker.evaluate(FORGET, NEW_SESSION)
            home.page.evaluate(DRAIN)
            self._home = home
        problems, home.problems = home.problems, []
        return problems

    def _start(self):
        home = self._new_visitor()
        home.page.goto(home.address + "credits.txt")
        home.page.expose_function("toPage", self._to_page)
        with home.page.expect_worker() as started:
            home.page.evaluate(START, self._script)
        started.value.evaluate(LOAD_THE_REST)
        home.page.evaluate(DRAIN)
        self._home, self._worker, self._has_failed = home, started.value, False

    def _to_python(self, text):
        if self._borrower:
            self._home.page.evaluate("text => python.postMessage(JSON.parse(text))", text)

    def _to_page(self, text):
        self._has_failed |= text.startswith('{"type":"failed"')
        if self._borrower:
            with suppress(Error):  # The page has been closed or left.
                self._borrower.evaluate("text => window.fromPython?.(text)", text)
