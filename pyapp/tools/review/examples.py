"""Simulated tournaments, in which the hero sometimes strays from the solution."""

from pyapp.core.tool import Example
from pyapp.on_demand import read_data
from pyapp.words import say


def _hands(name: str) -> str:
    return read_data(f"tools/review/{name}").decode()


EXAMPLES = [
    Example(
        say("A sit-and-go's bubble"),
        say("Simulated hands with four left and three paid. Drop your own files on the form."),
        {"hands": _hands("bubble.txt"), "payouts": "108 65 43"},
    ),
    Example(
        say("A Spin"),
        say("Simulated hands in which the winner takes all, so chips count."),
        {"hands": _hands("spin.txt")},
    ),
]
