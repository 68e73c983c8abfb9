"""How ICM works, shown on one player's chance of second place, and how bounties count."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.panels.bounty_value import bounty_equity, bounty_in_chips
from pyapp.tools.icm.valuation import Valuation
from pyapp.view.blocks import Explanation, Formula
from pyapp.words import Message, Text, say, styled

RIVALS_WRITTEN_OUT = 3
MOST_DECIMALS = 8


def why_tab(valuation: Valuation, player: int) -> Iterator[Explanation]:
    if valuation.outlook:
        plain = say(
            "The sums here, the places and the calling odds are by plain ICM. To see what future"
            " hands do to a call, solve preflop."
        )
        yield Explanation("", [plain])
    if valuation.tournament.bounties:
        yield Explanation(say("How bounties count"), [*_bounties(valuation, player)])
    yield Explanation(say("How ICM works"), [*_paragraphs(valuation, player)])


def percent_style(share: float, decimals: int) -> str:
    """With more than `decimals` where the share is so small that it needs them."""
    zeros = -math.floor(math.log10(100 * share)) if share > 0 else 0
    return f"percent{min(decimals + max(zeros, 0), MOST_DECIMALS)}"


def _percent(chance: float) -> Message:
    return styled(chance, percent_style(chance, 2))


def _bounties(valuation: Valuation, player: int) -> Iterator[Message | Formula]:
    valuation = replace(valuation, outlook=None)
    players = valuation.players
    yield say(
        "Each player can expect their share of the chips of the bounties still to be won. That is"
        " added to their prize equity."
    )
    yield bounty_equity(players, valuation.tournament, player)
    yield Formula(
        say(
            "{name}: {prizes:money} in prizes + {bounties:money} in bounties = {total:money}",
            name=players.labels.in_prose(player),
            prizes=valuation.prize_equities[player],
            bounties=valuation.bounty_equities[player],
            total=valuation.equities[player],
        )
    )
    yield from bounty_in_chips(players, valuation.tournament, valuation.target_of(player))


def _paragraphs(valuation: Valuation, player: int) -> Iterator[Message | Formula]:
    name, stack = valuation.players.labels.in_prose(player), valuation.players.stacks[player]
    chips = valuation.chips
    yield say(
        "The Independent Chip Model (ICM) gives each player a chance of winning equal to their"
        " share of the chips. It knows nothing of skill, position or blinds."
    )
    if not stack:
        yield say("{name} has no chips, and so finishes behind everyone who has.", name=name)
        return
    yield Formula(
        say(
            "{name} wins: {stack} / {chips} = {chance}",
            name=name,
            stack=stack,
            chips=chips,
            chance=_percent(stack / chips),
        )
    )
    yield say(
        "To finish second, {name} needs someone else to win, and then to come first among those"
        " left, whose chips no longer include the winner's.",
        name=name,
    )
    rivals, chances = _ways_to_be_second(valuation, player)
    written = np.flatnonzero(chances[: len(valuation.players.stacks)])[:RIVALS_WRITTEN_OUT]
    for rival in written.tolist():
        yield Formula(
            say(
                "If {rival} wins: {theirs} / {chips} × {stack} / {left} = {chance}",
                rival=valuation.players.labels.in_prose(rival),
                theirs=rivals[rival],
                chips=chips,
                stack=stack,
                left=max(chips - rivals[rival], stack),
                chance=_percent(chances[rival]),
            )
        )
    if (rest := np.delete(chances, written)).any():
        yield Formula(say("If anyone else wins: {chance}", chance=_percent(rest.sum())))
    yield Formula(say("In all, second place: {chance}", chance=_percent(chances.sum())))
    yield say("Each later place follows in the same way. Equity adds up chance × prize:")
    yield Formula(_sum_of_prizes(valuation, player, [stack / chips, chances.sum()]))


def _ways_to_be_second(valuation: Valuation, player: int) -> tuple[Floats, Floats]:
    """Each stack, and the chance that it wins with `player` second. The unlisted come last."""
    stacks, tournament = valuation.players.stacks, valuation.tournament
    rivals = np.append(stacks, tournament.field())
    left = np.maximum(valuation.chips - rivals, stacks[player])
    chances = rivals / valuation.chips * stacks[player] / left
    chances[player] = 0
    return rivals, chances


def _sum_of_prizes(valuation: Valuation, player: int, chances: list[float]) -> Message:
    prizes = valuation.tournament.prizes
    terms = [
        say("{chance} × {prize}", chance=_percent(chance), prize=prize)
        for chance, prize in zip(chances, prizes, strict=False)
    ]
    total: Text = terms[0]
    for term in (*terms[1:], *["…"] * bool(prizes[2:].any())):
        total = say("{left} + {right}", left=total, right=term)
    return say("{terms} = {equity:money}", terms=total, equity=valuation.exact[player])
