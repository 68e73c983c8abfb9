"""The fields of future hands."""

import re
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from pyapp.arrays import Floats
from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Field, Notes, When
from pyapp.core.inputs import Inputs
from pyapp.forms.blinds import blind_texts
from pyapp.games.future.horizon import Horizon, Level, outcome_count
from pyapp.games.stakes import Stakes, make_stakes
from pyapp.poker.table import MOST_SEATS, Blinds
from pyapp.reading.scalars import count, number
from pyapp.reading.text import quoted
from pyapp.tournament.icm import NOBODY
from pyapp.words import Message, say

_LEVEL = r"(.*?)(?:,? ?(?:after|in|あと) ?(\S+?) ?(?:hands?|ハンド)?| (\d+) ?ハンド後)?"


def _read_level(text: str, notes: Notes) -> Level:
    """A third amount is a big-blind ante if it is at least half the big blind."""
    found = re.fullmatch(_LEVEL, " ".join(normalize("NFKC", text[:200]).lower().split()))
    parts = re.split(r" ?/ ?| ?-| ante ", found[1]) if found else []
    if not found or len(parts) not in (2, 3):
        reason = say(
            "“{text}” is not a level. Give the blinds, any ante, and the hands to play before it,"
            " as in 400/800/800 after 2.",
            text=quoted(text),
        )
        raise InputError(reason)
    small, big, ante = (number()(part, notes) for part in (*parts, "0")[:3])
    if not big or small > big:
        raise InputError(say("Give the small blind first, and then a big blind above 0."))
    blinds = Blinds(small, big, 0, ante) if ante >= big / 2 else Blinds(small, big, ante)
    return Level(blinds, count()(found[2] or found[3] or "1", notes))


def _level_read(level: Level) -> Message:
    blinds = level.blinds
    parts = [say("{small}/{big}", small=blinds.small, big=blinds.big)]
    if blinds.big_blind_ante:
        parts.append(say("a big-blind ante of {ante}", ante=blinds.big_blind_ante))
    if blinds.ante:
        parts.append(say("an ante of {ante} each", ante=blinds.ante))
    parts.append(say("after {hands:count} {hands:hand|hands}", hands=level.after))
    return say("{parts}", parts=parts)


FUTURE = Field(
    "future",
    say("Future hands"),
    say("How many more hands to play, all-in or fold, before ICM values the stacks."),
    count(),
    "0",
    "count",
    more=True,
)
NEXT_BLINDS = Field(
    "next_blinds",
    say("Next blinds"),
    say("The next level, and the hands to play before it, as in 400/800/800 after 2."),
    _read_level,
    control="line",
    placeholder=say("No change"),
    when=(When(FUTURE.name, ("0",), unless=True),),
    more=True,
    echo=_level_read,
    chosen_for=("stacks",),
)


def future_fields(*when: When) -> tuple[Field[Any], ...]:
    return replace(FUTURE, when=when), NEXT_BLINDS


def read_horizon(
    inputs: Inputs, blinds: Blinds, seats: int, elsewhere: int, follows_hand: bool
) -> Horizon | None:
    """`elsewhere` players are left at other tables. With `follows_hand`, the future hands follow
    every outcome of one that is being solved."""
    if not (hands := inputs[FUTURE]):
        return None
    if seats > MOST_SEATS:
        reason = say(
            "Future hands are played at one table of up to {most:count}. List only your table, and"
            " give the players left.",
            most=MOST_SEATS,
        )
        raise InputError(reason, FUTURE.name, repairs=[Repair(say("Use plain ICM"), "")])
    horizon, seats = Horizon(hands, blinds, inputs.optional(NEXT_BLINDS)), max(seats, 2)
    deepest = horizon.deepest(seats, outcome_count(seats) if follows_hand else 1, elsewhere > 0)
    if deepest < hands:
        reason = say(
            "With {seats:count} seats, that would take more than ten minutes. The most that fits"
            " is {most:count}.",
            seats=seats,
            most=deepest,
        )
        raise InputError(reason, FUTURE.name, repairs=[Repair(str(deepest), str(deepest))])
    if horizon.next_level and horizon.next_level.after >= hands + follows_hand:
        inputs.note(say("The next blinds start after the last future hand, so they do not count."))
    if elsewhere:
        inputs.note(say("In future hands, the stacks at other tables stay as they are."))
    return horizon


def with_future(
    inputs: Inputs, stakes: Stakes, stacks: Floats, blinds: Blinds, others: Floats = NOBODY
) -> Stakes:
    """The stakes of a hand at this table, with any future hands that were asked for."""
    if not (tournament := stakes.played_for):
        inputs.ignore(FUTURE)
        inputs.ignore(NEXT_BLINDS)
        return stakes
    horizon = read_horizon(inputs, blinds, len(stacks), tournament.unlisted + len(others), True)
    return make_stakes(stacks, tournament, others, horizon=horizon) if horizon else stakes


def horizon_texts(horizon: Horizon | None) -> dict[str, str]:
    if horizon is None:
        return {}
    if (level := horizon.next_level) is None:
        return {FUTURE.name: str(horizon.hands)}
    small, big, ante, big_blind_ante = blind_texts(level.blinds).values()
    text = f"{small}/{big}/{ante if level.blinds.ante else big_blind_ante} after {level.after}"
    return {FUTURE.name: str(horizon.hands), NEXT_BLINDS.name: text}
