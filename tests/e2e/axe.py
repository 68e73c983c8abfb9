"""The accessibility checker."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def violations(app, within="html"):
    if not app.page.evaluate("'axe' in window"):
        app.page.evaluate(AXE.read_text(encoding="utf-8"))
    return app.page.evaluate(
        """async (root) => (await axe.run(root, { resultTypes: ["violations"] })).violations.map(
            ({ id, nodes }) => [id, nodes[0].html.slice(0, 200), nodes[0].failureSummary])""",
        within,
    )
