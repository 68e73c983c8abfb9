"""Simulated tournaments, in which the hero sometimes strays from the solution."""

from importlib import resources

from pyapp.core.tool import Example
from pyapp.words import say


def _hands(name: str) -> str:
    return (resources.files("pyapp.tools.review") / name).read_text(encoding="utf-8")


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
