"""What each player does before the flop, line by line."""

from dataclasses import dataclass, field
from typing import Literal

from pyapp.reading.histories.hands import Action, Seat
from pyapp.reading.histories.seats import LONGEST_LINE, NUMBER, chips_of
from pyapp.reading.text import narrow, pattern

Post = Literal["ante", "big ante", "small", "big", "extra"]

_POSTS: dict[Post, str] = {
    "big ante": r"(?:big blind|bb|button) ante",
    "ante": r"antes?\b",
    "extra": r"small (?:&|and) big|big blind ?\+|dead|straddle|[^a-z]*$",
    "small": r"small blind|sb\b",
    "big": r"big blind|bb\b",
}
_POSTING = r"(?:posts? |has |(?=ante|small blind|big blind|straddle))(?:the |an? )?"
_DECISION = r"(?:is |goes )?(fold|check|call|raise|bet|all[- ]?in)s?\b"
_END = (
    r"(?i)[-* ]{2,12}(?:dealing |first )?(?:flop|summary|show ?down)"
    r"|.{0,30}\b(?:hand|game) ?(?:#|no :)"
)
_CARD = r"(10|[2-9TJQKA])([cdhs])"


@dataclass
class Moves:
    posts: dict[Post, dict[Seat, float]] = field(
        default_factory=lambda: {post: {} for post in _POSTS}
    )
    actions: list[Action] = field(default_factory=list)
    cards: dict[Seat, str] = field(default_factory=dict)
    absent: set[Seat] = field(default_factory=set)
    others: list[str] = field(default_factory=list)
    """The lines that are no player's, such as those that give the blinds or the button."""
    _totals: dict[Seat, float] = field(default_factory=dict)

    def anted(self, seat: Seat) -> float:
        return self.posts["ante"].get(seat, 0) + self.posts["big ante"].get(seat, 0)

    def add(self, seat: Seat, deed: str) -> None:
        lowered = deed.lower()
        amounts = pattern(NUMBER).findall(deed)
        if pattern(r"(?:received (?:a )?card|card dealt to a spot)").match(lowered):
            self.deal(seat, deed)
        elif pattern(r"will be allowed to play|waits? (?:for )?(?:the )?(?:bb|big)").match(lowered):
            self.absent.add(seat)
        elif (posting := pattern(_POSTING).match(lowered)) and amounts:
            self._post(seat, lowered[posting.end() :], chips_of(amounts[0]))
        elif decision := pattern(_DECISION).match(lowered):
            self._decide(seat, decision[1], lowered, amounts)

    def deal(self, seat: Seat, text: str) -> None:
        cards = pattern(_CARD).findall(text.partition("[")[2])
        if cards:
            names = "".join(rank.replace("10", "T") + suit for rank, suit in cards)
            self.cards[seat] = self.cards.get(seat, "") + names

    def _post(self, seat: Seat, what: str, amount: float) -> None:
        post = next((post for post, words in _POSTS.items() if pattern(words).match(what)), None)
        if post:
            self.posts[post][seat] = amount
            if post not in ("ante", "big ante"):
                self._totals[seat] = amount

    def _decide(self, seat: Seat, verb: str, deed: str, amounts: list[str]) -> None:
        before = self._totals.get(seat, 0)
        if verb in ("fold", "check"):
            self.actions.append(
                Action(seat, "fold") if verb == "fold" else Action(seat, "check", before)
            )
            return
        if not amounts:
            return
        # `raises 200 to 300` gives the total, and any other amount is what the player adds.
        total = chips_of(amounts[-1]) if " to " in deed else before + chips_of(amounts[0])
        raises = verb in ("raise", "bet") or (
            verb != "call" and total > max(self._totals.values(), default=0)
        )
        all_in = bool(pattern(r"all[- ]?in").search(deed)) or total + self.anted(seat) >= seat.stack
        self.actions.append(Action(seat, "raise" if raises else "call", total, all_in))
        self._totals[seat] = total


def read_moves(seats: tuple[Seat, ...], play: str) -> Moves:
    moves = Moves()
    # The longest name first, since `Ann` also starts the lines of `Ann Lee`.
    names = sorted(((_spaced(seat.name), seat) for seat in seats), key=lambda pair: -len(pair[0]))
    for text in play.split("\n"):
        line = _spaced(text[:LONGEST_LINE].lstrip(" \t>"))
        dealt = line.startswith("Dealt to ")
        for rest in (line.removeprefix("Dealt to "), line.removeprefix("Player ")):
            seat, deed = _actor(names, rest)
            if seat:
                (moves.deal if dealt else moves.add)(seat, deed)
                break
        else:
            if pattern(_END).match(line):
                break
            moves.others.append(line)
    return moves


def _spaced(text: str) -> str:
    return " ".join(narrow(text).split())


def _actor(names: list[tuple[str, Seat]], line: str) -> tuple[Seat | None, str]:
    for name, seat in names:
        if line.startswith(name) and line[len(name) : len(name) + 1] in ("", " ", ":"):
            return seat, line[len(name) :].lstrip(" :")
    return None, ""
