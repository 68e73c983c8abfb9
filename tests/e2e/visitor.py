"""A user of the built site. Any console error or outside request fails the test."""

import os
from contextlib import ExitStack
from urllib.parse import parse_qsl, urlencode

from scripts.browsing import SETTLED, wait_for_charts

TIMEOUT_MS = int(os.environ.get("STACKWISE_TIMEOUT_MS", 60_000))
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
STALLED_WORKER = """window.Worker = class {
    constructor(script, { type }) {
        setInterval(() => this.onmessage?.({ data: { type: "loading", fraction: 0.1 } }), 1000);
    }
    postMessage() {}
    terminate() {}
}"""


class Visitor:
    def __init__(self, context, address):
        self.address = address
        self.problems = []
        self._scripts = ExitStack()
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", lambda m: m.type == "error" and self.problems.append(m.text))
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.page = context.new_page()

    def watch_requests(self):
        """Elsewhere the page's policy and the browser's resolver refuse them, with an error."""
        self.page.context.on("request", self._check_origin)

    def _check_origin(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.problems.append(f"outside request: {request.url}")

    def go(self, route=""):
        """Open a route such as `#/icm?…`, without waiting for its result."""
        self.page.evaluate("document.querySelector('main')?.setAttribute('data-state', 'working')")
        self.page.goto(self.address + route)

    def open(self, tool, /, **fields):
        """Open a link and wait. With no fields, the tool shows its first example."""
        self.go(f"#/{tool}?{urlencode(fields)}".rstrip("?"))
        return self.wait()

    def wait(self):
        """The state in which the work ended: `done` or `error`."""
        settled = self.page.wait_for_function(
            "selector => document.querySelector(selector)?.dataset.state",
            arg=SETTLED,
            polling=25,  # Polling by frames would have the browser draw them all.
            timeout=2 * TIMEOUT_MS,
        )
        return settled.json_value()

    def back(self):
        """Playwright's own returns at any change of address, which the page also makes."""
        self.page.evaluate(
            """() => new Promise((arrived) => {
              addEventListener("popstate", () => arrived(), { once: true });
              history.back();
            })"""
        )

    def wait_for_charts(self):
        wait_for_charts(self.page)

    @property
    def state(self):
        return self.page.get_attribute("main", "data-state")

    @property
    def link(self):
        """The fields and focus keys in the address bar, while it is short."""
        entries = parse_qsl(self.page.url.partition("?")[2])
        return {name: text for name, text in entries if name != "_crc"}

    @property
    def headline(self):
        return self.page.locator("#results .headline").first

    @property
    def results(self):
        return self.page.locator("#results")

    def block(self, id):
        return self.page.locator(f'[data-block="{id}"]')

    def open_form(self):
        """On a narrow screen the form is one line until it is tapped."""
        if self.page.viewport_size["width"] <= 900:
            toggle = self.page.locator("#scenario")
            toggle.wait_for()
            if toggle.get_attribute("aria-expanded") == "false":
                toggle.click()

    def choose_tool(self, title):
        if self.page.locator("#menu").is_visible():
            self.page.click("#menu")
        self.page.locator("#tools").get_by_role("link", name=title, exact=True).click()
        self.page.locator("#tools [aria-current]", has_text=title).wait_for(state="attached")

    def field(self, name):
        """The control itself."""
        self.open_form()
        return self.page.locator(f'#form [name="{name}"]')

    def box(self, name):
        """The control with its label, error, slider and pad."""
        self.open_form()
        return self.page.locator(f'[data-field="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def type(self, **texts):
        """Fill fields in, opening "More" if need be, without waiting for the result."""
        self.open_form()
        for name, text in texts.items():
            if self.page.locator(f'.more:not([open]) [name="{name}"]').count():
                self.page.click(".more summary")
            if self.field(name).evaluate("control => control.tagName") == "SELECT":
                self.field(name).select_option(text)
            else:
                self.field(name).fill(text)

    def fill(self, **texts):
        self.type(**texts)
        return self.wait()

    def press(self, name):
        self.button(name).click()
        return self.wait()

    def show_button(self, name):
        """A button of the results, in whichever tab it is."""
        for tab in self.page.locator("[data-tab]").all():
            if self.button(name).count():
                break
            tab.click()
            self.wait()
        return self.button(name)

    def before_each_load(self, script):
        self._scripts.enter_context(self.page.context.add_init_script(script))

    def stop_scripts(self):
        self._scripts.close()

    def stall_python(self):
        """Python stays loading for ever, for tests of what must work without it."""
        self.before_each_load(STALLED_WORKER)

    def replace_worker(self, script):
        self.page.context.route(
            "**/worker.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
        )

    def paste(self, name, text):
        self.put(name, text)
        return self.wait()

    def put(self, name, text):
        """Pastes over a field's text, without waiting for the result."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.field(name).press("ControlOrMeta+a")
        self.field(name).press("ControlOrMeta+v")

    def clipboard(self):
        """What was just copied."""
        self.page.get_by_text("copied.").wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def rows(self, id):
        return self.block(id).evaluate(
            "block => [...block.querySelectorAll('tbody tr')]"
            ".map(row => [...row.cells].map(cell => cell.textContent))"
        )
