"""A poker site as a table of patterns. The defaults are what most sites write."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pyapp.reading.histories.transcript import Excerpt, Piece
from pyapp.steps import Steps

_POSTS = r"(?:posts? |has )?(?:the |an? )?"

VERBS = {
    "ante": rf"{_POSTS}(?:(?:big blind|bb|button) )?antes?\b(?!/)",
    "both": rf"{_POSTS}(?:small (?:&|and) big|big blind ?\+|dead blind)",
    "dead": rf"{_POSTS}dead|posts .* as a dead",
    "straddle": rf"{_POSTS}straddle",
    "small": rf"{_POSTS}(?:small blind|sb\b)",
    "big": rf"{_POSTS}(?:big blind|bb\b)",
    "post": r"posts?[^a-z]*$",
    "fold": r"folds?\b",
    "check": r"checks?\b",
    "call": r"calls?\b",
    "raise": r"(?:raise|bet)s?\b",
    "allin": r"(?:is |goes )?all[- ]?in\b",
    "shows": r"(?:shows?|mucks?|(?:does not|doesn't) show)\b",
    "out": r"will be allowed to play|waits? (?:for )?(?:the )?(?:bb|big)",
}
"""What follows a player's name, in lower case. The first that matches counts. Besides the verbs of
a transcript there are `both` (a live big blind and a dead small one), `dealt` and `shows` (cards),
`button`, and `out` (not in this hand)."""


@dataclass(frozen=True, eq=False)
class Site:
    name: str
    sign: str = ""
    """Plain text without which `start` is not worth looking for."""
    start: str = ""
    """Where a hand starts."""
    cut: Callable[[Piece], Steps[list[Excerpt]]] | None = None
    """Finds the hands of a site that writes XML, CSV or the like. Its piece runs from a `start` to
    that of another site."""

    id: str = r"(?i)(?:hand|game)(?: history for game| id| no)?[ #:]++((?=[\w-]*[0-9])[\w-]{1,60})"
    tournament: str = r"(?i)(?:tournament|trny) ?[#:] ?([\w-]+)"
    title: str = ""
    button: str = r"(?i)seat #?([0-9]{1,4}) is the button|button(?: is in|:) seat #?([0-9]{1,4})"
    seats_in_order: bool = False
    """The seats are listed clockwise, and their numbers mean something else."""
    ante_first: bool = False
    """A level of three numbers starts with the ante."""

    before_name: str = ""
    after_name: str = r" ?:? ?"
    verbs: Mapping[str, str] = field(default_factory=lambda: VERBS)
    totals: tuple[str, ...] = ()
    """The verbs whose amount is the player's whole bet, even without a "to"."""
    street: str = (
        r"(?i)[-* ]{2,12}(?:dealing |first )?"
        r"(hole|down|pre|flop|turn|river|show ?down|summary)"
    )
    dealt_to: str = "Dealt to "
    hero: str = r"Hero$"
    """The user's name, where the cards that are dealt do not tell."""

    knockout: str = r"(?i)bount|knockout|\bP?KO\b"
    """In the header. A bounty on a seat shows a knockout too."""
    flat_bounty: str = ""
    """The bounty in the buy-in, where that is the amount on every head and is paid whole."""
    progressive: str = ""
    """In the hand, it shows that the heads grow, so that the buy-in does not give them."""


UNKNOWN = Site(
    "",
    before_name="Player ",
    verbs={"dealt": r"received (?:a )?card|card dealt to a spot", **VERBS},
    hero=r"Hero$|.*\[ME\]$",
)
"""Any other site, and a hand that has lost its first line."""
