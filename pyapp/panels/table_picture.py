"""A picture of the table, with each seat's latest action."""

from collections.abc import Callable, Sequence

from pyapp.cards.deck import Card
from pyapp.games.stakes import Stakes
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
    board: Sequence[Card] = (),
    shown: Sequence[Sequence[Card]] = (),
    on_tap: Callable[[int], Command | None] = lambda _seat: None,
) -> PokerTable:
    """The table after the actions in `line`. Stacks and bets are in big blinds.

    With a `board`, a round that has just closed gives way to the next. `shown` is by seat.
    """
    state, latest = _after(table, line)
    if len(board) > 2 + state.round and not (state.waiting or state.is_over):
        state, latest = state.next_round(), {}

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
            cards=cards if seat == hero else shown[seat] if shown else (),
            folded=seat not in state.in_hand,
            command=on_tap(seat),
        )
        for seat, position in enumerate(table.positions)
    ]
    middle = [say("Pot {pot}", pot=in_blinds(state.pot))]
    return PokerTable(id, seats, table.button, hero, state.actor, board, middle)


def bounties_of(stakes: Stakes) -> list[float]:
    tournament = stakes.played_for
    return tournament.bounties.heads.tolist() if tournament and tournament.bounties else []


def _after(table: Table, line: Sequence[Action]) -> tuple[State, dict[int, ActionWords]]:
    state = opening_state(table)
    latest: dict[int, ActionWords] = {}
    for action in line:
        if not state.waiting:
            state, latest = state.next_round(), {}
        words = words_for(state, action)
        if action.is_aggressive and (state.round or not action.all_in):
            words = words._replace(label=say("Raise") if state.price else say("Bet"))
        latest[state.waiting[0]] = words
        state = state.after_unchecked(action)
    return state, latest
