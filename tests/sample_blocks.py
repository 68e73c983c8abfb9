"""A sample of each block, at the sizes that are hardest to draw. The figures are made up."""

import numpy as np

from pyapp.cards.deck import cards_named
from pyapp.cards.ranges import CLASSES
from pyapp.view import blocks as b
from pyapp.view import charts, colours
from pyapp.view.grids import card_grid, gain_grid
from pyapp.words import say, styled

POSITIONS = ["UTG", "UTG+1", "UTG+2", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB"]
NAMES = [*(f"PokerPlayer_20{year}" for year in range(19, 25)), "<b>x</b>", "山田太郎", "Ann"]
GAINS = np.array([6 / (1 + 0.35 * (cell // 13 + cell % 13)) - 1.3 for cell in range(169)])
FOLD, PUSH = (say("Fold"), colours.FOLD), ("All-in", colours.ALL_IN)


def poker_table(count, board="", **options):
    moves = [FOLD, ("Raise 2.2", colours.RAISE), (say("Call"), colours.CALL), PUSH]
    seats = [
        b.Seat(
            name,
            f"{12.5 + 9 * seat} bb",
            bet="2.2" if seat % 4 else "",
            bounty="250" if count > 8 else "",
            action=moves[seat % 4][0] if seat < count - 1 else "",
            colour=moves[seat % 4][1] if seat < count - 1 else None,
            cards=cards_named("Kh9c") if seat == count - 1 else (),
            folded=seat % 4 == 0,
            command=b.focus_on(seat=name),
        )
        for seat, name in enumerate(POSITIONS[-count:])
    ]
    last = count - 1
    roles = {"button": max(count - 3, 0), "hero": last, "to_act": last} | options
    middle = ["Pot 14.5", "0.5 / 1, ante 1"]
    return b.PokerTable(f"table-{count}", seats, board=cards_named(board), middle=middle, **roles)


def gains():
    return gain_grid("gains", "BB against CO", GAINS, FOLD, PUSH, close=0.06, pick="hand")


def painted():
    cells = [
        b.Cell(name, name, [float(gain > 0)]) for name, gain in zip(CLASSES, GAINS, strict=True)
    ]
    return b.Grid("painted", "Locked", cells, [PUSH], paint=b.edit("paint"))


def next_cards():
    equities = np.linspace(0.1, 1, 52)
    equities[[*cards_named("9c6c2d")]] = np.nan
    return card_grid(
        "next", "The turn", equities, centre=0.6, on_tap=lambda card: b.focus_on(card=str(card))
    )


def actions(shown="33%"):
    sizes = [colours.action_colour("bet", rank=rank, sizes=2) for rank in (0, 1)]
    moves = [(say("Check"), colours.CALL), ("Bet 33", sizes[0]), ("Bet 75", sizes[1]), PUSH]
    buttons = [
        b.Button(label, b.focus_on(node=key), shown, colour, shortcut=key)
        for key, (label, colour) in zip("cbra", moves, strict=True)
    ]
    return b.Buttons("actions", "", buttons, "actions")


def hands(rows=3):
    shares = np.linspace(0, 1, rows)
    columns = [
        b.Column(say("Hand"), [f"K♠ {rank}♥" for rank in ("98765432" * rows)[:rows]]),
        b.Column(say("Action"), ["Push"] * rows, colours=[colours.ALL_IN] * rows),
        b.Column(say("Fold"), 1 - shares, "percent", bar=colours.FOLD),
        b.Column("All-in", shares, "percent", bar=colours.ALL_IN),
    ]
    return b.Table("hands", "", columns, on_tap=lambda row: b.edit("open", row=row), page_size=5)


def calls():
    needed = np.where(np.eye(9), np.nan, 0.5 + np.add.outer(np.arange(9), np.arange(9)) / 50)
    axes = charts.axis("Against"), charts.axis("Caller")
    return b.Chart("calls", "Required equity", charts.heat_map(needed, *axes, NAMES, NAMES, ".0%"))


def poster(places):
    rows = [(styled(place, "place"), f"${12_000 // place:,}") for place in range(1, places + 1)]
    facts = [b.Figure("Entries", "412", "58 rebuys"), b.Figure("Prize pool", "$47,000")]
    return b.Poster("sheet", "Friday night deepstack", facts, rows, "Paid in cash at the desk.")


def tabs():
    board = b.CardGroup(say("Board"), cards_named("9c6c2d"), slots=5)
    hand = b.CardGroup("Made hand", cards_named("AsAhKdQc"), "62%", command=b.focus_on(who="made"))
    why = b.Explanation("Why", ["With K♥ 9♣ you need 41%.", b.Formula("0.38 × 20 = 7.60")])
    return b.Tabs(
        [
            b.Tab("why", "Why", lambda: [why, b.CardRow("cards", [board, hand]), next_cards()]),
            b.Tab("calls", "Calling an all-in", lambda: [calls()]),
            b.Tab("lock", "Lock a range", lambda: [painted()]),
            b.Tab("sheet", "The sheet to post", lambda: [poster(9)]),
        ]
    )


def solver(seats=9):
    figures = [b.Figure("Calling", "-2.00", "in prize money"), b.Figure("BB calls", "9.4%")]
    steps = [b.Button(label, b.focus_on(node=label)) for label in ("Start", "CO raises", "Q♦")]
    shades = [
        b.Button("Action", b.focus_on(shade="")),
        b.Button("Gain", b.focus_on(shade="gain"), selected=True),
    ]
    return [
        b.Headline("K♥ 9♣: calling loses 2.00 against the cutoff's push, so fold.", figures),
        b.Workspace(
            path=[b.Buttons("trail", "", steps, "trail")],
            scene=[poker_table(seats), actions()],
            grid=[b.Buttons("shade", "", shades, "switch"), gains()],
            detail=[hands()],
        ),
        b.Notice(
            "A second player may call.", offers=[b.Button("Allow", b.set_fields(callers="2"))]
        ),
        tabs(),
        b.SmallPrint(["Gap 0.08%", "240 iterations"]),
    ]
