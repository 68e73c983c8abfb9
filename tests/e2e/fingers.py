"""Touches as a screen sends them, so that the browser itself decides what scrolls."""

STEPS = 6


def middle(locator, across=0.5):
    locator.evaluate("element => element.scrollIntoView({ block: 'center' })")
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def drag(page, start, *moves):
    """Put a finger down, move it by each `(dx, dy)` in turn, rest, and lift it."""
    screen = page.context.new_cdp_session(page)
    x, y = start

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", {"x": x, "y": y})
    for dx, dy in moves:
        for _ in range(STEPS):
            x, y = x + dx / STEPS, y + dy / STEPS
            touch("touchMove", {"x": x, "y": y})
    touch("touchEnd")
    screen.detach()


def swipe_scrolls(page, locator, across=0.5):
    """Swipe down from the element, a little askew, and wait until the page has scrolled to rest."""
    start = middle(locator, across)
    page.evaluate("""() => {
        const before = scrollY;
        window.hasScrolled = false;
        addEventListener("scrollend", () => { window.hasScrolled ||= scrollY !== before; });
    }""")
    drag(page, start, (12, 90))
    page.wait_for_function("() => window.hasScrolled")
