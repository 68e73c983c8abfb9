"""iPoker, which writes XML with its cards suit first. No bounty is written.

Each `<game>` is parsed alone, so a file that is still being written loses only its last hand.
"""

from functools import partial
from html import unescape
from itertools import zip_longest
from typing import TYPE_CHECKING

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.buy_ins import buy_in_of
from pyapp.reading.histories.chips import chips_in
from pyapp.reading.histories.headers import amount_after, describe_game, first_group
from pyapp.reading.histories.knockouts import named_knockout
from pyapp.reading.histories.results import Finish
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
    "9": "fold",
    "15": "ante",
    "23": "raise",
}
_RAISE_TO = "23"
"""Every other type gives the chips that it adds."""
_SITS_OUT = "9"
"""Among the posts it is someone who is not dealt in, and later it is a fold."""


def _cut(piece: Piece) -> Steps[list[Excerpt]]:
    excerpts: list[Excerpt] = []
    session: dict[str, str] = {}
    tags = [*pattern(r"<(session|root|game)[\s>]").finditer(piece.text)]
    line = piece.line
    for tag, following in zip_longest(tags, tags[1:]):
        stop = following.start() if following else len(piece.text)
        text = piece.text[tag.start() : stop]
        if tag[1] != "game":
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
    level = [game.findtext(f"general/{tag}") for tag in ("smallblind", "bigblind", "ante")]
    if level[0] and level[1]:
        hand.levels = [Level(*(chips_in(text or "0") for text in level))]
    seats = {seat.name: index for index, seat in enumerate(hand.seats)}
    hand.hero = seats.get(session.get("nickname", ""))
    _add_results(hand, players, session)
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
    deal = max((number for number, action in numbered if action.verb == "big"), default=0)
    posters = {action.seat for _, action in numbered if action.verb in ("small", "big")}
    early = {
        seats[element.attrib["player"]]: int(element.attrib["no"])
        for element in game.iterfind(f"round/action[@type='{_SITS_OUT}']")
        if int(element.attrib["no"]) < deal
    }
    away = early.keys() - posters
    for seat in away:
        hand.seats[seat] = hand.seats[seat]._replace(is_out=True)
    hand.actions = [
        action
        for number, action in sorted(numbered)
        if action.seat not in away and number != early.get(action.seat)
    ]
    return hand


def _add_results(hand: Transcript, players: list[dict[str, str]], session: dict[str, str]) -> None:
    """The session's head has the user's finish, which goes with the hand that ends their play."""
    hand.is_cash = not (session.get("tournamentcode") or session.get("tournamentname"))
    hand.table = session.get("tablename", "").rpartition(", ")[2]
    hand.buy_in = buy_in_of(session.get("buyin", "")) or buy_in_of(session.get("totalbuyin", ""))
    if (price := hand.buy_in) and not named_knockout(session.get("tournamentname", "")):
        # A Twister's third part feeds its jackpot.
        hand.buy_in = price._replace(prize=round(price.prize + price.bounty, 6), bounty=0)
    hand.prize_pool = amount_after("", session.get("rewarddrawn", ""))
    for seat, player in enumerate(players):
        if (won := player.get("win", "0")) != "0":
            hand.collect(seat, amount_after("", won) or 0)
        if "rakeamount" in player:
            hand.rake = round((hand.rake or 0) + (amount_after("", player["rakeamount"]) or 0), 6)
    if hand.hero is None or not (place := amount_after("", session.get("place", ""))):
        return
    left = [
        seat.stack - (amount_after("", player.get("bet", "")) or 0) + hand.collected.get(at, 0)
        for at, (seat, player) in enumerate(zip(hand.seats, players, strict=True))
    ]
    if left[hand.hero] <= 0 or (place == 1 and left[hand.hero] >= sum(left)):
        prize = amount_after("", session.get("win", ""))
        hand.finishes[hand.hero] = Finish(hand.seats[hand.hero].name, int(place), prize)


def _action(round: int, attributes: dict[str, str], seats: dict[str, int]) -> Action:
    kind = attributes["type"]
    amount = chips_in(attributes["sum"])
    return Action(round, seats[attributes["player"]], _VERBS[kind], amount, kind == _RAISE_TO)


SITE = Site("iPoker", sign="gamecode=", start=r"<(?:session\b|root>|game gamecode=)", cut=_cut)

EXPORTED = Site(
    "iPoker",
    sign="GAME #",
    start=r"GAME #[0-9]",
    tournament=r", ([0-9]+), [0-9]+ \(Tournament",
    title=r"\(Tournament: (.+?) Buy-In",
    table=r", ([0-9]+) \(Tournament",
    totals=("raise",),
)
"""The text that PokerTracker makes of the XML, in which `Raise (NF) 400` gives the total."""
