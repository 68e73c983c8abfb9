"""What the buttons of `train` do."""

from collections.abc import Iterable
from random import randrange

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.carried import SameTable
from pyapp.panels.quiz.drill import KEY
from pyapp.tools.train.dealing import QUESTIONS_A_TABLE
from pyapp.tools.train.fields import SEED
from pyapp.tools.train.solve import Training
from pyapp.words import render


def _reseed(_training: Training, _texts: Texts, _event: Event) -> Change:
    return Change({SEED.name: str(randrange(100_000, 1_000_000))}, {KEY: ""})


def _to_preflop(training: Training, _texts: Texts, event: Event) -> Carry | Change:
    """The table of a question, at its decision and with its cards."""
    index, place = divmod(event["number"], QUESTIONS_A_TABLE)
    if (solved := training.tables.get(index)) is None:
        return Change({})
    table, rules, question = solved.table, solved.rules, solved.questions[place]
    texts = {
        "stacks": _listed(table.stacks),
        "bb_ante": _listed([table.blinds.big_blind_ante]),
        "hero": solved.nodes[place].seat,
        "cards": render(question.spot.name(question.hand)),
        "played": solved.nodes[place].name,
    }
    if rules.opens:
        texts |= {"opens": f"{rules.opens[0]:g}x", "realisation": f"{rules.realisation:.0%}"}
        texts |= {"limps": "sb"} if rules.limps else {}
    if tournament := solved.stakes.played_for:
        texts["payouts"] = _listed(tournament.prizes)
        if bounties := tournament.bounties:
            texts |= {"bounties": _listed(bounties.heads), "bounty_paid": f"{bounties.paid:.0%}"}
    return Carry("preflop", SameTable(texts))


def _listed(amounts: Iterable[float]) -> str:
    return " ".join(f"{amount:g}" for amount in amounts)


EDITS = {"reseed": _reseed, "preflop": _to_preflop}
