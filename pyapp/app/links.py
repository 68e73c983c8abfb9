"""Reading a link: `#/tool?field=text&_focus=text`, or `#/tool?z=…` when packed.

`z` is the query, compressed with zlib and written in base64url. The page writes both forms.
A plain query starts with `_crc`, a checksum of the rest, so that a cut can be noticed.
"""

import base64
import re
import zlib
from urllib.parse import parse_qsl

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes, Texts
from pyapp.core.limits import TEXT_BYTES
from pyapp.core.notes import coded
from pyapp.words import say

MOST_UNPACKED_BYTES = 4 * TEXT_BYTES
"""Room for one full field with every byte escaped. Each field's own limit is checked after."""
RETIRED = {"river": ("postflop", {"oop_raises": "none", "ip_raises": "none", "accuracy": "0.1%"})}
"""Tools that are gone: each one's heir, and its defaults. web/state/retired.js has the same."""


def read_link(link: str, notes: Notes | None = None) -> tuple[str, dict[str, str]]:
    """The tool and its fields. Focus keys belong to the page, and are dropped.

    A link that fails its checksum gets a note and is still read, since people also edit links.

    >>> read_link("https://example.org/#/icm?stacks=50+30,20&_page=2")
    ('icm', {'stacks': '50 30,20'})
    """
    tool, _, query = link.strip().partition("#/")[2].partition("?")
    if not tool:
        raise InputError(
            say("This link names no tool. It should hold “#/icm?…” or the like."), "link"
        )
    fields = _parsed(query)
    crc = fields.pop("_crc", None)
    if crc is not None and crc != checksum(fields) and notes is not None:
        doubt = say(
            "This link was cut short or edited after it was made. Check its last values, or ask"
            " for it again."
        )
        notes.append(coded("link", doubt))
    if "z" in fields:
        fields = _parsed(_unpacked(fields.pop("z"))) | fields
    texts = {name: text for name, text in fields.items() if name[:1] != "_"}
    return inherited(tool.rstrip("/"), texts)


def inherited(tool: str, texts: Texts) -> tuple[str, dict[str, str]]:
    """A stored scenario in today's tool. A retired tool's defaults are written out, so that its
    heir's own cannot change the result.

    >>> inherited("river", {"ip_raises": "2x"})
    ('postflop', {'ip_raises': '2x', 'oop_raises': 'none', 'accuracy': '0.1%'})
    """
    heir, defaults = RETIRED.get(tool, (tool, {}))
    unsaid = {name: text for name, text in defaults.items() if not texts.get(name, "").strip()}
    return heir, {**texts, **unsaid}


def checksum(entries: Texts) -> str:
    """The CRC-32 of the decoded entries, which a chat app's own escaping does not change.

    >>> checksum({"stacks": "5 3", "_player": "2"})
    '99d18c56'
    """
    lines = "\n".join(f"{name}={text}" for name, text in entries.items())
    return f"{zlib.crc32(lines.encode(errors='replace')):08x}"


def _parsed(query: str) -> dict[str, str]:
    if re.search(r"%[0-9A-Fa-f]$", query):
        raise _cut()
    try:
        return dict(parse_qsl(query, keep_blank_values=True, errors="strict"))
    except UnicodeError:
        raise _cut() from None


def _unpacked(packed: str) -> str:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_UNPACKED_BYTES + 1)
        query = data.decode() if inflater.eof else None
    except (ValueError, zlib.error):
        raise _cut() from None
    if len(data) > MOST_UNPACKED_BYTES:
        raise InputError(say("This link unpacks to more than the limit of 8 MB a field."), "link")
    if query is None:
        raise _cut()
    return query


def _cut() -> InputError:
    reason = say("This link is cut short or damaged. Ask for it again, and copy all of it.")
    return InputError(reason, "link")
