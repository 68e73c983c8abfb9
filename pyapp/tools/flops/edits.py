"""What the view's buttons do to the fields."""

from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event
from pyapp.tools.flops.report import Report
from pyapp.tools.postflop.edits import FRESH_FOCUS, preset, spot_texts


def to_postflop(_report: Report, texts: Texts, event: Event) -> Change:
    fields = spot_texts(texts) | {"board": event["board"], "line": "", "depth": "", "hand": ""}
    return Change(fields, FRESH_FOCUS | {"node": event["node"]}, tool="postflop")


EDITS = {"preset": preset, "postflop": to_postflop}
