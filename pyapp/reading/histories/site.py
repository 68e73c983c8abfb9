"""A poker site as a table of patterns. The defaults are what most sites write."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pyapp.reading.histories.buy_ins import MONEY, PRICE
from pyapp.reading.histories.chips import NUMBER
from pyapp.reading.histories.language import Language
from pyapp.reading.histories.transcript import Excerpt, Piece
from pyapp.reading.numbers.spelling import SIGNS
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
    "bounty": r"wins .* for (?:eliminating|splitting)|bounty prize",
    "champion": r"wins the tournament",
    "finish": r"finished(?: the tournament)?(?: in)? [0-9]|ranking",
    "prize": r"prize cash",
    "rebuy": r"re-?buys|takes the add-on",
    "wins": r"collected|wins (?!an? |the )|hand result",
    "balance": r"balance .* collected",
}
"""What follows a player's name, in lower case. The first that matches counts. Besides the verbs of
a transcript there are `both` (a live big blind and a dead small one), `dealt` and `shows` (cards),
`button`, `out` (not in this hand), and from `bounty` on the results that `endings` reads."""

_NAMED_AMOUNT = rf"[{SIGNS}](?>{NUMBER})(?<![kKM])(?! ?(?i:gtd|guar))"
NAMED_PRICE = rf"Tournament .*({_NAMED_AMOUNT})"
"""The last amount in a tournament's name that is not its guarantee."""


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
    languages: tuple[Language, ...] = ()
    """Besides English, which the patterns below are for."""

    id: str = r"(?i)(?:hand|game)(?: history for game| id| no)?[ #:]++((?=[\w-]*[0-9])[\w-]{1,60})"
    tournament: str = r"(?i)(?:tournament|trny)(?: ?[#:] ?| '.*' '| \(.*\) ?#)([\w-]+)"
    title: str = r"Tournament (?:'(.*)' '|\((.*)\) ?#)"
    table: str = r"""Table #([0-9]+)|TBL#([0-9]+)|\nTable:? (?:'(.+)'|"(.+)"|([^(\n]+) \()"""
    buy_in: str = (
        rf"(?i:buy[- ]?in):? ({PRICE})|(?<![^ (])({MONEY}(?: ?\+ ?{MONEY}){{1,2}}(?: [A-Z]{{3}}\b)?"
        rf"|{MONEY} [A-Z]{{3}}(?= Buy-in))"
    )
    has_bounty_in_buy_in: bool = False
    """Where the heads do not grow, that is the amount on each."""
    button: str = r"(?i)seat #?([0-9]{1,4}) is the button|button(?: is in|:) seat #?([0-9]{1,4})"
    seats_in_order: bool = False
    """The seats are listed clockwise, and their numbers mean something else."""
    ante_first: bool = False
    """A level of three numbers starts with the ante."""

    line_start: str = ""
    """A line end, and what stands before each action, such as its time."""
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


UNKNOWN = Site(
    "",
    before_name="Player ",
    verbs={"dealt": r"received (?:a )?card|card dealt to a spot", **VERBS},
    hero=r"Hero$|.*\[ME\]$",
)
"""Any other site, and a hand that has lost its first line."""
