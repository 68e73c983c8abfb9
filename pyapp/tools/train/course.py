"""What the user has chosen to practise."""

from dataclasses import dataclass

from pyapp.games.charts import DEPTHS
from pyapp.games.preflop import Node
from pyapp.panels.quiz.preflop import kind_of
from pyapp.poker.table import seat_names

ANY = "any"


@dataclass(frozen=True)
class Course:
    """All that decides the questions, or the hands."""

    format: str
    shortest: float
    deepest: float
    seed: int
    is_charted: bool = False
    seat: str = ANY
    spot: str = ANY
    plays_hands: bool = False

    @property
    def name(self) -> str:
        """It seeds every draw."""
        options = self.is_charted, self.seat, self.spot, self.plays_hands
        name = f"{self.format} {self.shortest:g} {self.deepest:g} {self.seed}"
        return name if options == (False, ANY, ANY, False) else f"{name} {options}"

    @property
    def depths(self) -> list[int]:
        """Of the charts."""
        return [depth for depth in DEPTHS if self.shortest <= depth <= self.deepest]

    def has_seat(self, seats: int, seat: int) -> bool:
        return self.seat in (ANY, seat_names(seats)[seat].lower().partition("+")[0])

    def suits(self, seats: int, pair: tuple[int, ...]) -> bool:
        """Whether the user's seat can have this kind of spot, when these two are the first in."""
        if self.spot == "limp" and pair != (seats - 2, seats - 1):
            return False
        actors = {ANY: pair, "again": pair, "first": pair[:1]}.get(self.spot, pair[1:])
        return any(self.has_seat(seats, seat) for seat in actors)

    def asks(self, node: Node) -> bool:
        """A hand starts at the user's first decision."""
        kind = kind_of(node.state, node.path)
        is_wanted = kind != "again" if self.plays_hands else self.spot in (ANY, kind)
        return is_wanted and self.has_seat(node.state.table.seats, node.seat)
