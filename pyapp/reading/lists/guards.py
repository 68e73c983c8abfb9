"""The apostrophe that keeps a spreadsheet's cell plain text. Export adds it; reading drops it."""

from pyapp.reading.lists.vocabulary import ASIDES

FORMULA_STARTS = frozenset("=+-@＝＋－＠")


def harmless(text: str) -> str:
    """
    >>> harmless("=1+1"), harmless("Alice")
    ("'=1+1", 'Alice')
    """
    return f"'{text}" if _is_formula(text) else text


def guarded(name: str) -> str:
    """A name that is harmless, and cannot pass for a total row either."""
    return f"'{name}" if _needs_guard(name) else name


def unguarded(cell: str) -> str:
    name = cell[1:] if cell[:1] == "'" and _needs_guard(cell[1:]) else cell
    return name.replace("\n", " ")


def _is_formula(text: str) -> bool:
    return text.lstrip()[:1] in FORMULA_STARTS or text[:1] in ("\t", "\r")


def _needs_guard(name: str) -> bool:
    bare = name.lstrip("'")
    return _is_formula(bare) or bare.rstrip(":").lower() in ASIDES
