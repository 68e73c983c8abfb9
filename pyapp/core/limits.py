"""The limits on input. Past one, the refusal comes at once and states it."""

from pyapp.core.errors import InputError
from pyapp.words import say


def file_bytes(text_bytes: int) -> int:
    """UTF-16 takes two bytes for each one of plain text, and may have a mark and a stray byte."""
    return 2 * text_bytes + 3


TEXT_BYTES = 8 * 1024 * 1024
FILE_BYTES = file_bytes(TEXT_BYTES)
PLAYERS = 200_000
PAID_PLACES = 200_000
TRIALS = 1_000_000_000
DECISION_NODES = 2_000
HAND_ACTIONS = 500_000
RAISES = 20


def check_length(text: str, field: str, limit: int = TEXT_BYTES) -> None:
    if len(text) > limit or (4 * len(text) > limit and len(text.encode(errors="replace")) > limit):
        reason = say(
            "This text is larger than the limit of {size} MB. Use a part of it.", size=limit >> 20
        )
        raise InputError(reason, field)
