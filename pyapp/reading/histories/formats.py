"""Whether a text is a hand history, and which kinds of history are not read."""

from pyapp.core.errors import InputError
from pyapp.reading.text import pattern
from pyapp.steps import finish
from pyapp.words import say

HEAD = 20_000
"""Characters in which a text shows what it is."""

_WHOLE_FILES = (
    r"(?m)^[ \t]*+starting_stacks[ \t]*+=[ \t]*+\[",
    r"<game gamecode=\"[^\"]*\"\s*>",
    r"-- (?:start|end)ing hand #[0-9]",
    r'\{\s*+"ohh"\s*+:',
)
"""PHH, iPoker, Poker Now and Open Hand History, which have no seat lines."""

_NOT_READ = {
    "Boss Media XML": r"<HISTORY ID=",
    "Merge XML": r"<description type=",
    "Microgaming XML": r"<Game hhversion=",
    "Poker Now JSON": r'"handVersion"\s*+:',
    "ACPC": r"(?m)^(?:MATCH)?STATE:[0-9]",
    "XML": r"\A\s*+<\?xml",
}


def is_history(text: str) -> bool:
    """A history in a format that is not read is refused by name, so that it is no list."""
    head = text[:HEAD]
    if "<!ENTITY" in head:
        raise InputError(say("This XML defines entities, which could expand without limit."))
    if any(pattern(sign).search(head) for sign in _WHOLE_FILES):
        return True
    for name, sign in _NOT_READ.items():
        if pattern(sign).search(head):
            raise InputError(
                say("The {format} format is not read. Export the hands as text.", format=name)
            )
    if any(bracket in head for bracket in "([（"):
        from pyapp.reading.histories.seats import has_seats

        if has_seats(head):
            return True
    if "/" in head and pattern(r"(?i)[0-9] players").search(head):
        from pyapp.reading.histories.sites.forum import forum_hand

        return forum_hand(head) is not None
    return False


def has_several_hands(text: str) -> bool:
    from pyapp.reading.histories.split import split

    return len(finish(split(text[: 3 * HEAD]))) > 1
