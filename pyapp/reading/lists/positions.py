"""Names that are positions at the table, as in `SB: 9, BB: 14, UTG: 22`."""

from collections.abc import Sequence

from pyapp.core.errors import InputError
from pyapp.reading.text import pattern, quoted
from pyapp.words import say
from pyapp.words.keywords import fold

MOST_SEATS = 12
_POSITIONS = (
    "utg|underthegun|アンダーザガン",
    "ep",
    "mp",
    "lj|lojack|ロージャック",
    "hj|hijack|ハイジャック",
    "co|cutoff|カットオフ",
    "btn|bu|button|dealer|ボタン",
    r"sb|smallblind|スモールブラインド|(?:btn|bu)/sb|sb/(?:btn|bu)",
    "bb|bigblind|ビッグブラインド",
)
"""In the order of action before the flop. The first three may be numbered: `UTG+1`, `MP2`."""
_HERO = r"(?i)^hero\b|[(\[](?:hero|me|you|自分)[)\]]|^自分"


def acting_order(names: Sequence[str]) -> list[int] | None:
    """The names' indexes, first to act first, or None unless each name has a position.

    >>> acting_order(["Hero (SB)", "BB", "UTG+1", "UTG"]), acting_order(["SB", "Al"])
    ([3, 2, 0, 1], None)
    """
    seats = [seat for name in names[: MOST_SEATS + 1] if (seat := _position(name))]
    if not seats or len(seats) < len(names):
        return None
    for index, seat in enumerate(seats):
        if seat in seats[:index]:
            reason = say(
                "“{first}” and “{second}” are the same position. Rename one.",
                first=quoted(names[seats.index(seat)]),
                second=quoted(names[index]),
            )
            raise InputError(reason)
    return sorted(range(len(seats)), key=seats.__getitem__)


def hero_of(names: Sequence[str]) -> int | None:
    """The index of the one name that marks the user, such as `Hero (SB)` or `BB (me)`."""
    marked = [at for at, name in enumerate(names[:MOST_SEATS]) if pattern(_HERO).search(name)]
    return marked[0] if len(marked) == 1 else None


def _position(name: str) -> tuple[int, int] | None:
    """The position may be the whole name, a part in or out of brackets, or one of its words."""
    for part in (*pattern(r"[][()（）]").split(name), *name.split()):
        for order, spellings in enumerate(_POSITIONS):
            number = r"\+?([0-9])?" if order < 3 else "()"
            if found := pattern(f"(?:{spellings}){number}").fullmatch(fold(part)):
                return order, int(found[1] or 0)
    return None
