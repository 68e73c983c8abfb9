"""The page's results column without Python, to draw any blocks and record what they ask for."""

import re

from pyapp.view.page import EVERY_TAB, present

START = """async (app) => {
    const { Results } = await import(`/${app}/shell/results.js`);
    document.getElementById("page").hidden = false;
    for (const notice of document.querySelectorAll("main > .notice")) notice.remove();
    window.commands = [];
    window.results = new Results({
        run: (command) => commands.push(command),
        everyTab: async () => window.everyTab,
    });
}"""
LOAD_CHARTS = """async (app) => {
    const { loadPlotly } = await import(`/${app}/blocks/charts/plotter.js`);
    await loadPlotly((await (await fetch(`/${app}/site.json`)).json()).plotly);
}"""
DRAW = """([blocks, everyTab]) => {
    window.everyTab = everyTab;
    results.draw({ blocks, notes: [] }, false);
}"""


class Gallery:
    def __init__(self, visitor):
        self.visitor, self.page, self.block = visitor, visitor.page, visitor.block
        self.page.set_default_timeout(20_000)
        markup = self.page.request.get(visitor.address).text()
        bare = re.sub(
            r"<script.*?</script>|<link rel=.(module)?preload.*?>", "", markup, flags=re.S
        )
        self.page.route(
            "**/gallery", lambda route: route.fulfill(body=bare, content_type="text/html")
        )
        self.page.goto(visitor.address + "gallery")
        self.folder = re.search(r"app/\w+", markup)[0]
        self.page.evaluate(START, self.folder)

    def draw(self, *blocks, language="en", **focus):
        views = [present(blocks, keys, language) for keys in (focus, focus | {EVERY_TAB: "1"})]
        self.page.evaluate(DRAW, views)

    def load_charts(self):
        self.page.evaluate(LOAD_CHARTS, self.folder)
        self.visitor.wait_for_charts()

    def commands(self):
        """What the blocks have asked for since the last call."""
        return self.page.evaluate("commands.splice(0)")
