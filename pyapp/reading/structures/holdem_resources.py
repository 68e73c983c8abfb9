"""HoldemResources structure files."""

import json
from typing import Any, NamedTuple

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.lists.rows import CHUNK, Entries, Row, check_count
from pyapp.reading.numbers.amounts import LARGEST, SMALLEST
from pyapp.reading.text import quoted, refusal
from pyapp.words import say


class Structure(NamedTuple):
    prizes: Entries
    total_chips: float | None = None
    bounty_paid: float | None = None
    other_stacks: tuple[float, ...] = ()


def read_structure(text: str, notes: Notes) -> Structure:
    """Each key is the first place of a tier, and the last key is also the last place paid."""
    check_count(text.count('":') - CHUNK, "prizes")
    try:
        whole = json.loads(text)
        structures = _structures(whole)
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
    paid = None
    if structure.get("bountyType") not in (None, "", "None", "NONE"):
        notes.append(say("This structure is a knockout. Enter the amounts under “Bounties”."))
        paid = _share_paid(structure)
    chips = structure.get("chips")
    total = float(chips) if _is_chips(chips) else None
    return Structure(_tiers(structure["prizes"]), total, paid, _other_stacks(whole))


def _is_chips(value: Any) -> bool:
    return type(value) in (int, float) and SMALLEST <= value <= LARGEST


def _share_paid(structure: dict[str, Any]) -> float:
    """`progressiveFactor` is the share that goes on the winner's head."""
    factor = structure.get("progressiveFactor")
    if isinstance(factor, int | float) and 0 <= factor < 1:
        return round(1 - factor, 9)
    return 0.5 if structure["bountyType"] == "PKO" else 1


def _other_stacks(whole: Any) -> tuple[float, ...]:
    """Those at the other tables, which a saved hand lists beside its structure."""
    model = whole.get("eqmodel", whole) if isinstance(whole, dict) else None
    stacks = (model.get("otherstacks") if isinstance(model, dict) else None) or []
    if not isinstance(stacks, list) or not all(map(_is_chips, stacks)):
        raise InputError(say("This structure file is cut short or damaged. Copy all of it."))
    check_count(len(stacks), "stacks")
    return tuple(map(float, stacks))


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
