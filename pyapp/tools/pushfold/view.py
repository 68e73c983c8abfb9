"""The view of `pushfold`: the verdict, and the whole table's ranges on one sheet."""

from dataclasses import replace

from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event, Focus
from pyapp.games.preflop import AUTOMATIC
from pyapp.panels.preflop_ranges import range_sheet
from pyapp.tools.preflop.edits import FRESH_FOCUS, shared_texts
from pyapp.tools.preflop.future import against_icm, future_notice
from pyapp.tools.preflop.place import place_in
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.spots import spots_of
from pyapp.tools.preflop.tree_fields import tree_texts
from pyapp.tools.preflop.verdict import cautions, headline, verdict
from pyapp.tools.preflop.view import diagnostics
from pyapp.tools.preflop.view import view as preflop_view
from pyapp.view.blocks import PRINT, Block, Button, Buttons, edit
from pyapp.words import say


def view(analysis: Analysis, focus: Focus) -> list[Block]:
    if not (spots := spots_of(analysis.scenario.tree)):
        return preflop_view(analysis, focus)
    place = place_in(analysis, focus)
    answer = headline(place)
    if focus.get("hand") and not place.is_own:
        sentence = say("{parts:sentences}", parts=[answer.sentence, verdict(place, place.hand)])
        answer = replace(answer, sentence=sentence)
    spot = next((name for name, node in spots.items() if node is place.node), "")
    explore = Button(
        say("Open in the solver"), edit("preflop", spot=spot, hand=focus.get("hand", ""))
    )
    return [
        answer,
        *cautions(place, focus),
        Buttons("onward", "", [Button(say("Print"), PRINT), explore]),
        *future_notice(place),
        range_sheet(analysis.solution, spots),
        *(against_icm(place, analysis.for_plain_icm) if analysis.for_plain_icm else ()),
        diagnostics(analysis.solution),
    ]


def to_preflop(_analysis: Analysis, texts: Texts, event: Event) -> Change:
    focus = FRESH_FOCUS | {key: event.get(key, "") for key in ("spot", "hand")}
    fields = shared_texts(texts) | tree_texts(AUTOMATIC.all_in_or_fold())
    return Change(fields, focus, tool="preflop")
