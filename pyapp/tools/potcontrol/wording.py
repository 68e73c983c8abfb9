"""Players, actions and lines in words."""

from pyapp.games.potcontrol.lines import Line
from pyapp.games.potcontrol.sweep import Shape
from pyapp.panels.action_words import verb_of
from pyapp.poker.actions import Action
from pyapp.words import Message, say

NAMES = (say("Made hand"), say("Draw"))
SUBJECTS = (say("the made hand"), say("the draw"))

_NOUNS = {
    "check": say("check"),
    "call": say("call"),
    "fold": say("fold"),
    "bet": say("bet"),
    "raise": say("raise"),
}
_SHAPE_VERBS = {
    ("bet", ""): say("bets"),
    ("bet", "part"): say("bets less than the pot"),
    ("bet", "pot"): say("bets the pot"),
    ("bet", "all-in"): say("bets all-in"),
    ("raise", ""): say("raises"),
    ("raise", "part"): say("raises less than the pot"),
    ("raise", "pot"): say("raises the pot"),
    ("raise", "all-in"): say("raises all-in"),
}


def verb(action: Action) -> Message:
    return verb_of(*action)


def told(line: Line, first: int) -> Message:
    """Such as: the made hand bets 60 and the draw calls."""
    return _taking_turns([verb(action) for action in line], first)


def shape_told(shape: Shape, first: int) -> Message:
    return _taking_turns([_SHAPE_VERBS.get(each) or verb_of(each[0]) for each in shape], first)


def brief(line: Line) -> Message:
    """Such as: bet 60, call."""
    steps = [
        say("{action} {amount}", action=_NOUNS[kind], amount=amount) if amount else _NOUNS[kind]
        for kind, amount, _ in line
    ]
    return say("{steps}", steps=steps)


def shape_brief(shape: Shape) -> Message:
    sized = {"all-in": say("all-in"), "part": say("small bet")}
    steps = [
        _NOUNS[kind] if (kind, size) == ("raise", "part") else sized.get(size, _NOUNS[kind])
        for kind, size in shape
    ]
    return say("{steps}", steps=steps)


def _taking_turns(verbs: list[Message], first: int) -> Message:
    *earlier, last = [
        say("{who} {acts}", who=SUBJECTS[(first + turn) % 2], acts=acts)
        for turn, acts in enumerate(verbs)
    ]
    return say("{earlier} and {last}", earlier=earlier, last=last) if earlier else last
