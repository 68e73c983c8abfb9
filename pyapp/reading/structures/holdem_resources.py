"""HoldemResources structure files."""

import json
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.rows import CHUNK, Entries, Row, check_count
from pyapp.reading.numbers.amounts import LARGEST
from pyapp.reading.text import quoted, refusal
from pyapp.words import say


def read_structure(text: str, notes: Notes) -> tuple[Entries, float | None]:
    """The prizes, and all the chips in play. Each key is the first place of a tier, and the last
    key is also the last place paid."""
    check_count(text.count('":') - CHUNK, "prizes")
    try:
        structures = _structures(json.loads(text))
    except (ValueError, RecursionError) as error:
        reason = say("This structure file is cut short or damaged. Copy all of it.")
        raise refusal(reason, getattr(error, "lineno", None)) from None
    if not structures:
        raise InputError(
            say("This JSON file holds no prizes. Use a HoldemResources structure file.")
        )
    structure = structures[0]
    if len(structures) > 1:
        name = quoted(str(structure.get("name", "")))
        notes.append(
            say(
                "Of the {n:count} structures, the first was used: “{name}”.",
                n=len(structures),
                name=name,
            )
        )
    if structure.get("bountyType") not in (None, "", "None", "NONE"):
        notes.append(say("This structure is a knockout. Enter the amounts under “Bounties”."))
    chips = structure.get("chips")
    known = type(chips) in (int, float) and 0 < chips <= LARGEST
    return _tiers(structure["prizes"]), float(chips) if known else None


def _structures(folder: Any) -> list[Any]:
    if isinstance(folder, list):
        return [structure for item in folder for structure in _structures(item)]
    if not isinstance(folder, dict):
        return []
    if isinstance(folder.get("prizes"), dict):
        return [folder]
    return _structures(
        [folder.get(key) for key in ("structures", "folders", "eqmodel", "structure")]
    )


def _tiers(prizes: dict[str, Any]) -> Entries:
    for key in prizes:
        if not key.isdecimal() or len(key) > 9:
            raise InputError(
                say("“{text}” is not a place. Write it like 3rd or 4-6.", text=quoted(key))
            )
    keys = sorted(prizes, key=int)
    firsts = [*map(int, keys)]
    lasts = [later - 1 for later in firsts[1:]] + firsts[-1:]
    places = (f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
    pairs = zip(keys, places, strict=True)
    return Entries([Row((), None, amount=_amount_text(prizes[key]), place=at) for key, at in pairs])


def _amount_text(value: Any) -> str:
    """JSON's point is always decimal, which a fourth digit makes plain."""
    text = str(value)
    return text + "0" if text[-4:-3] == "." and not isinstance(value, str) else text
