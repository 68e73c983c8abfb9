"""The AKQ game and its relatives: one card each, and one round of betting."""

from itertools import compress

from pyapp.arrays import Flags
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes, choice_field
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Example
from pyapp.forms.betting import betting_fields
from pyapp.games.postflop.hands import Hands, Matchup, rank_hands
from pyapp.panels.betting.solution import Variant
from pyapp.panels.betting.tool import betting_tool
from pyapp.reading.notation.ranges import read_ranks
from pyapp.words import say

TWINS = {"shared": 0.0, "pairs": 1 / 6, "independent": 1.0}
"""How likely equal ranks are, against any other deal."""


def _read_hands(text: str, notes: Notes) -> Hands:
    hands = rank_hands(read_ranks(text, notes))
    if not len(hands):
        raise InputError(say("This range is empty. Give at least one hand a weight above 0."))
    return hands


OOP = Field(
    "oop",
    say("OOP's cards"),
    say("The ranks that the first player may hold, such as AQ, or with weights A,K,Q:0.5."),
    _read_hands,
    control="text",
)
IP = Field(
    "ip",
    say("IP's cards"),
    say("The ranks that the second player may hold, such as AQ, or with weights A,K,Q:0.5."),
    _read_hands,
    control="text",
)
DECK = choice_field(
    "deck",
    say("Deck"),
    say("Whether both can hold the same rank: never, as rarely as pocket pairs do, or freely."),
    {
        "shared": say("One of each"),
        "pairs": say("Pocket pairs"),
        "independent": say("A deck each"),
    },
    default="shared",
)
BETTING = betting_fields(chips="2", bets="allin", accuracy="0.0001%")


def _read_matchup(inputs: Inputs) -> Matchup:
    matchup = Matchup((inputs[OOP], inputs[IP]), TWINS[inputs[DECK]])
    if not matchup.can_meet:
        reason = say(
            "Both players need the only {rank} in the deck. Add a rank, or choose another deck.",
            rank=matchup.hands[0].names[0],
        )
        raise InputError(reason, IP.name)
    return matchup


def _write_hands(hands: Hands, chosen: Flags) -> str:
    return "".join(compress(hands.names, chosen))


EXAMPLES = (
    Example(
        say("K against AQ"),
        say(
            "The king checks. The ace always bets and the queen half the time, 75% in all, and the "
            "king calls half the time. Equity is 50% each, but the EVs are 0.5 and 1.5."
        ),
        {"oop": "K", "ip": "AQ"},
        {"node": "check"},
    ),
    Example(
        say("AQ against K"),
        say("Swapping the positions changes nothing: the player who knows who is ahead bets."),
        {"oop": "AQ", "ip": "K"},
    ),
    Example(
        say("AKQ against AKQ"),
        say("With equal ranges of pocket pairs, acting last is the only edge, and it is small."),
        {"oop": "AKQ", "ip": "AKQ", "deck": "pairs"},
    ),
    Example(
        say("AKQ against KQJ"),
        say("The stronger range bets often, and wins even more of the pot than its equity."),
        {"oop": "AKQ", "ip": "KQJ", "deck": "pairs"},
    ),
    Example(
        say("Kuhn poker"),
        say("Three cards and bets of half the pot. Acting first costs 1/18 of a chip."),
        {"oop": "AKQ", "ip": "AKQ", "oop_bets": "1", "ip_bets": "1"},
    ),
    Example(
        say("A king that calls too little"),
        say("The king is locked to calling 25%, so the queen always bluffs, and gains 0.25."),
        {"oop": "K", "ip": "AQ", "lock": "check/bet 2:K:call=0.25"},
        {"node": "check/bet 2"},
    ),
    Example(
        say("Bluffing on the bubble"),
        say(
            "Four are left and three are paid. With equal ranges, the short stack stops betting "
            "and the big stack bluffs far more than it would for chips."
        ),
        {
            "oop": "AKQJT9",
            "ip": "AKQJT9",
            "pot": "10",
            "stakes": "icm",
            "stacks": "20 45 15 10",
            "payouts": "50 30 20",
        },
        {"node": "check"},
    ),
)

TOOL = betting_tool(
    Variant(
        BETTING,
        _read_matchup,
        read_ranks,
        _write_hands,
        has_grid=False,
    ),
    title=say("AKQ game"),
    question=say("Why bluff, and how often?"),
    order=6,
    first_fields=(OOP, IP, *BETTING.first, DECK),
    examples=EXAMPLES,
)
