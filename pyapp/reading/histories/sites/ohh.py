"""Open Hand History: JSON objects, one after another. A raise gives the chips that it adds.

Each hand is parsed alone, so that a damaged one spoils no other.
"""

import json
from functools import partial
from itertools import pairwise
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Notes
from pyapp.reading.histories.results import BuyIn, Payment
from pyapp.reading.histories.site import Site
from pyapp.reading.histories.timestamps import timestamp_of
from pyapp.reading.histories.transcript import Action, Excerpt, Level, Piece, Seat, Transcript, Verb
from pyapp.reading.numbers.amounts import LARGEST, SMALLEST
from pyapp.reading.text import pattern, refusal
from pyapp.steps import Steps
from pyapp.words import say

LONGEST_HAND = 100_000
JSON_FAULTS = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
"""What JSON of the wrong shape raises."""

_ROUNDS = {"preflop": 0, "flop": 1, "turn": 2, "river": 3, "showdown": 3}
_VERBS: dict[str, Verb] = {
    "post ante": "ante",
    "post sb": "small",
    "post bb": "big",
    "straddle": "straddle",
    "post dead": "dead",
    "post extra blind": "post",
    "fold": "fold",
    "check": "check",
    "call": "call",
    "bet": "raise",
    "raise": "raise",
}
_NETWORKS = {"winning": "WPN", "ipoker": "iPoker", "pokerstars": "PokerStars", "gg": "GGPoker"}

Fields = dict[str, Any]


def site_named(network: str, site: str) -> str:
    """As the site's own histories are named here, so that a hand in both formats counts once."""
    known = (name for sign, name in _NETWORKS.items() if network.lower().startswith(sign))
    return next(known, site or SITE.name)


def amount_of(value: Any) -> float:
    amount = float(value or 0)
    if amount and not SMALLEST <= amount <= LARGEST:
        raise ValueError
    return amount


def buy_in_in(tournament: Fields) -> BuyIn | None:
    parts = [tournament.get(f"{part}_amount") for part in ("buyin", "bounty_value", "fee")]
    if parts[0] is None:
        return None
    prize, bounty, fee = map(amount_of, parts)
    fee += amount_of(tournament.get("bounty_fee_amount"))
    return BuyIn(prize, bounty, fee, str(tournament.get("currency") or ""))


def _cut(piece: Piece) -> Steps[list[Excerpt]]:
    starts = [found.start() for found in pattern(SITE.start).finditer(piece.text)]
    excerpts, line = [], piece.line
    for start, stop in pairwise([*starts, len(piece.text)]):
        text = piece.text[start:stop]
        excerpts.append(_excerpt(Piece(text[:LONGEST_HAND], line)))
        line += text.count("\n")
        if len(excerpts) % 50 == 0:
            yield stop / len(piece.text)
    return excerpts


def _excerpt(piece: Piece) -> Excerpt:
    read = partial(_transcribe, piece)
    try:
        fields = _parsed(piece)
        about = fields.get("tournament_info") or {}
        return Excerpt(
            site_named(str(fields.get("network_name") or ""), str(fields.get("site_name") or "")),
            str(fields.get("game_number", "")),
            timestamp_of(str(fields.get("start_date_utc"))),
            piece.line,
            read,
            str(about.get("tournament_number", "")).removeprefix("T#"),
            str(about.get("name") or ""),
        )
    except JSON_FAULTS:
        return Excerpt(SITE.name, "", "", piece.line, read)


def _parsed(piece: Piece) -> Any:
    return json.JSONDecoder().raw_decode(piece.text)[0]["ohh"]


def _transcribe(piece: Piece, _notes: Notes) -> Transcript:
    try:
        return _transcript(_parsed(piece))
    except (*JSON_FAULTS, InputError):
        raise refusal(say("This hand is cut short or damaged."), piece.line) from None


def _transcript(fields: Fields) -> Transcript:
    players, about = fields["players"], fields.get("tournament_info") or {}
    if not players:
        raise ValueError
    seats = {player["id"]: index for index, player in enumerate(players)}
    hand = Transcript([*map(_seat, players)], may_give_totals=True)
    hand.is_cash = not (fields.get("tournament") or about)
    hand.is_holdem = fields.get("game_type", "Holdem") == "Holdem"
    hand.is_no_limit = (fields.get("bet_limit") or {}).get("bet_type", "NL") == "NL"
    level = [amount_of(fields.get(f"{it}_amount")) for it in ("small_blind", "big_blind", "ante")]
    hand.levels = [Level(*level)] if level[1] else []
    hand.button = int(fields["dealer_seat"]) if fields.get("dealer_seat") else None
    hand.hero = seats.get(fields.get("hero_player_id"))
    hand.table, hand.buy_in = str(fields.get("table_name") or ""), buy_in_in(about)
    hand.starting_stack = amount_of(about.get("initial_stack")) or None
    hand.flat_bounty = hand.buy_in.bounty if hand.buy_in else 0
    for round in fields["rounds"]:
        _add_round(hand, round, seats)
    for pot in fields.get("pots") or ():
        hand.rake = (hand.rake or 0) + amount_of(pot.get("rake"))
        for win in pot.get("player_wins") or ():
            hand.collect(seats[win["player_id"]], amount_of(win.get("win_amount")))
    for won in fields.get("tournament_bounties") or ():
        name = hand.seats[seats[won["player_id"]]].name
        hand.bounties.append(Payment(name, amount_of(won.get("bounty_won"))))
    return hand


def _seat(player: Fields) -> Seat:
    stack, bounty = amount_of(player["starting_stack"]), amount_of(player.get("player_bounty"))
    name, sits_out = str(player.get("name") or ""), bool(player.get("is_sitting_out"))
    return Seat(int(player["seat"]), name, stack, bounty or None, not stack, sits_out)


def _add_round(hand: Transcript, round: Fields, seats: dict[Any, int]) -> None:
    number = _ROUNDS[round["street"].lower()]
    hand.board += [card for card in map(str, round.get("cards") or ()) if card not in hand.board]
    for action in round.get("actions") or ():
        kind = action["action"].lower()
        if verb := _VERBS.get(kind):
            amount, all_in = amount_of(action.get("amount")), bool(action.get("is_allin"))
            seat = seats[action["player_id"]]
            hand.actions.append(Action(number, seat, verb, amount, False, all_in))
        elif cards := action.get("cards"):
            hand.cards.setdefault(seats[action["player_id"]], [*map(str, cards)])


SITE = Site("Open Hand History", sign='"ohh"', start=r'\{\s*+"ohh"\s*+:', cut=_cut)
