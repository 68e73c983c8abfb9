"""Tabs that earlier tests have left, emptied for the next one.

Such a tab still has the site's scripts compiled, so it loads the page in a third of the time.
"""

from tests.e2e.visitor import TIMEOUT_MS, Visitor


class SpareTabs:
    def __init__(self, browser, address):
        self._browser, self.address = browser, address
        self._spare = []
        self._lent = {}

    def lend(self, options):
        visitor = next((it for given, it in self._spare if given == options), None)
        if visitor:
            self._spare.remove((options, visitor))
        else:
            visitor = Visitor(self._browser.new_context(**options), self.address)
        self._lent[visitor] = options, visitor.page
        return visitor

    def take_back(self):
        while self._lent:
            visitor, (options, page) = self._lent.popitem()
            if page.context.pages == [page]:
                self._empty(visitor, options)
                self._spare.append((options, visitor))
            else:
                page.context.close()

    def _empty(self, visitor, options):
        page = visitor.page
        visitor.stop_scripts()
        for owner in (page, page.context):
            owner.unroute_all()
        page.goto(self.address + "credits.txt")
        page.evaluate("sessionStorage.clear()")
        devtools = page.context.new_cdp_session(page)
        origin = self.address.rstrip("/")
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        devtools.send("Page.resetNavigationHistory")
        devtools.detach()
        page.set_viewport_size(options["viewport"])
        page.emulate_media(media="null", color_scheme=options.get("color_scheme", "light"))
        page.set_default_timeout(TIMEOUT_MS)
