"""A picture of the table before the flop, with each seat's latest action."""

from collections.abc import Callable, Sequence

from pyapp.cards.deck import Card
from pyapp.panels.preflop_words import ActionWords, words_for
from pyapp.poker.actions import Action
from pyapp.poker.state import State, opening_state
from pyapp.poker.table import Table
from pyapp.view.blocks import Command, PokerTable, Seat
from pyapp.words import Message, say, styled


def table_picture(
    id: str,
    table: Table,
    line: Sequence[Action],
    *,
    hero: int | None = None,
    cards: Sequence[Card] = (),
    bounties: Sequence[float] = (),
    on_tap: Callable[[int], Command | None] = lambda _seat: None,
) -> PokerTable:
    """The table after the actions in `line`. Stacks and bets are in big blinds."""
    state, latest = _after(table, line)

    def in_blinds(chips: float) -> Message:
        return say("{blinds:,g} BB", blinds=round(chips / table.blinds.big, 1))

    seats = [
        Seat(
            position,
            in_blinds(state.behind[seat]) if state.behind[seat] else say("All-in"),
            bet=styled(round(state.bets[seat] / table.blinds.big, 1), ",g")
            if state.bets[seat]
            else "",
            bounty=styled(bounties[seat], "amount") if len(bounties) else "",
            action=latest[seat].label if seat in latest and seat != state.actor else "",
            colour=latest[seat].colour if seat in latest else None,
            cards=cards if seat == hero else (),
            folded=seat not in state.in_hand,
            command=on_tap(seat),
        )
        for seat, position in enumerate(table.positions)
    ]
    middle = [say("Pot {pot}", pot=in_blinds(state.pot))]
    return PokerTable(id, seats, table.button, hero, state.actor, middle=middle)


def _after(table: Table, line: Sequence[Action]) -> tuple[State, dict[int, ActionWords]]:
    state, latest = opening_state(table), {}
    for action in line:
        words = words_for(state, action)
        is_raise = action.is_aggressive and not action.all_in
        latest[state.waiting[0]] = words._replace(label=say("Raise")) if is_raise else words
        state = state.after_unchecked(action)
    return state, latest
