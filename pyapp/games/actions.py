"""The names of actions, as results and locks spell them.

>>> action_name("call"), action_name("bet", 100), action_name("raise", 23.2558)
('call', 'bet 100', 'raise 23.26')
"""


def action_name(kind: str, total: float = 0.0) -> str:
    """`total` is what a bet or raise brings the player to in this round."""
    return f"{kind} {total:.2f}".rstrip("0").rstrip(".") if total else kind
