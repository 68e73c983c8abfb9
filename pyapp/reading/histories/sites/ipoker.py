"""iPoker, which writes XML with its cards suit first. No bounty is written.

Each `<game>` is parsed alone, so a file that is still being written loses only its last hand.
"""

from functools import partial
from html import unescape
from typing import TYPE_CHECKING

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.chips import chips_in
from pyapp.reading.histories.headers import PROGRESSIVE_SHARE, describe_game, first_group
from pyapp.reading.histories.site import Site
from pyapp.reading.histories.timestamps import timestamp_of
from pyapp.reading.histories.transcript import Action, Excerpt, Level, Piece, Seat, Transcript, Verb
from pyapp.reading.text import pattern, refusal
from pyapp.steps import Steps
from pyapp.words import say

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

LONGEST_HAND = 50_000
LONGEST_HEAD = 5_000

_VERBS: dict[str, Verb] = {
    "0": "fold",
    "1": "small",
    "2": "big",
    "3": "call",
    "4": "check",
    "5": "raise",
    "6": "raise",
    "7": "allin",
    "15": "ante",
    "23": "raise",
}
_RAISE_TO = "23"
"""Every other type gives the chips that it adds."""


def _cut(piece: Piece) -> Steps[list[Excerpt]]:
    excerpts: list[Excerpt] = []
    session: dict[str, str] = {}
    tags = [*pattern(r"<(session|game)[\s>]").finditer(piece.text)]
    line = piece.line
    for tag, stop in zip(tags, [*(tag.start() for tag in tags[1:]), len(piece.text)], strict=False):
        text = piece.text[tag.start() : stop]
        if tag[1] == "session":
            session = _elements(text[:LONGEST_HEAD])
        else:
            code = first_group(r'gamecode="(\w+)"', text[:200])
            time = timestamp_of(_elements(text[:300]).get("startdate", ""))
            read = partial(_transcribe, Piece(text, line), session)
            title = session.get("tournamentname", "")
            tournament = session.get("tournamentcode") or (title and session.get("tablename", ""))
            excerpts.append(Excerpt(SITE.name, code, time, line, read, tournament, title))
        line += text.count("\n")
        if len(excerpts) % 100 == 99:
            yield stop / len(piece.text)
    return excerpts


def _elements(text: str) -> dict[str, str]:
    """The text of each simple element. The session's head is not always well formed."""
    return {tag: unescape(value) for tag, value in pattern(r"<(\w++)>([^<]++)</").findall(text)}


def _transcribe(piece: Piece, session: dict[str, str], _notes: Notes) -> Transcript:
    from xml.etree import ElementTree

    damaged = refusal(say("This hand is cut short or damaged."), piece.line)
    try:
        game = ElementTree.fromstring(piece.text[:LONGEST_HAND].partition("</game>")[0] + "</game>")
        hand = _transcript(game, session)
    except InputError as error:
        raise refusal(error.reason, piece.line) from None
    except (ElementTree.ParseError, KeyError, ValueError):
        raise damaged from None
    if not hand.seats:
        raise damaged
    return hand


def _transcript(game: "Element", session: dict[str, str]) -> Transcript:
    players = [player.attrib for player in game.iter("player")]
    hand = Transcript([Seat(int(it["seat"]), it["name"], chips_in(it["chips"])) for it in players])
    hand.button = next((int(it["seat"]) for it in players if it.get("dealer") == "1"), None)
    describe_game(hand, session.get("gametype", ""))
    if pattern(SITE.knockout).search(session.get("tournamentname", "")):
        hand.bounty_paid = PROGRESSIVE_SHARE
    level = [game.findtext(f"general/{tag}") for tag in ("smallblind", "bigblind", "ante")]
    if level[0] and level[1]:
        hand.levels = [Level(*(chips_in(text or "0") for text in level))]
    seats = {seat.name: index for index, seat in enumerate(hand.seats)}
    hand.hero = seats.get(session.get("nickname", ""))
    for cards in game.iter("cards"):
        spelled = (cards.text or "").split()
        if cards.get("type") == "Pocket":
            hand.cards[seats[cards.attrib["player"]]] = spelled
        else:
            hand.board += spelled
    # Actions are grouped by player, and only their numbers give the order.
    numbered = [
        (int(element.attrib["no"]), _action(int(round.attrib["no"]) - 1, element.attrib, seats))
        for round in game.iter("round")
        for element in round.iter("action")
        if element.get("type") in _VERBS
    ]
    hand.actions = [action for _, action in sorted(numbered)]
    return hand


def _action(round: int, attributes: dict[str, str], seats: dict[str, int]) -> Action:
    kind = attributes["type"]
    amount = chips_in(attributes["sum"])
    return Action(round, seats[attributes["player"]], _VERBS[kind], amount, kind == _RAISE_TO)


SITE = Site("iPoker", sign="gamecode=", start=r"<(?:session\b|game gamecode=)", cut=_cut)

EXPORTED = Site(
    "iPoker",
    sign="GAME #",
    start=r"GAME #[0-9]",
    tournament=r", ([0-9]+), [0-9]+ \(Tournament",
    title=r"\(Tournament: (.+?) Buy-In",
    totals=("raise",),
)
"""The text that PokerTracker makes of the XML, in which `Raise (NF) 400` gives the total."""
