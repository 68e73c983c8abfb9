"""The page of the push/fold tool."""

from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_figure
from pyapp.forms.tournament import ask_players_left, prize_table
from pyapp.games.stakes import Icm
from pyapp.tools.pushfold.chosen import Chosen, choose, spot_colour
from pyapp.tools.pushfold.ranges import difference, range_blocks
from pyapp.tools.pushfold.solve import Solution
from pyapp.tools.pushfold.tables import seats_table, spots_table
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Explanation,
    Figure,
    Group,
    Headline,
    Notice,
    edit,
    focus_on,
)
from pyapp.words import Message, say, styled

DEEP = 25
"""In big blinds, the stack past which all-in or fold is a poor model."""


def view(solution: Solution, focus: Focus) -> list[Block]:
    questions = _questions(solution, focus)
    ending: list[Block] = [seats_table(solution), _limits(), *_prizes(solution)]
    if not solution.scenario.table.spots:
        sentence = say("Nobody has a decision: the blinds go straight to a showdown.")
        return [*questions, Headline(sentence), *ending]
    chosen = choose(solution, focus)
    return [
        *questions,
        Headline(_sentence(chosen), _figures(chosen)),
        *_cautions(chosen),
        Group("choice", "", _spot_buttons(chosen), side_by_side=True),
        *range_blocks(chosen),
        *difference(chosen),
        spots_table(chosen),
        *ending,
    ]


def _questions(solution: Solution, focus: Focus) -> list[Notice]:
    stakes = solution.scenario.stakes
    from_hand = solution.scenario.hand is not None or focus.get("source") == "hand"
    return ask_players_left(stakes.tournament, from_hand) if isinstance(stakes, Icm) else []


def _sentence(chosen: Chosen) -> Message:
    player = chosen.scenario.names[chosen.spot.seat]
    seat = say("{seat} ({player})", seat=chosen.seat, player=player) if player else chosen.seat
    values = {"seat": seat, "pusher": chosen.pusher, "share": chosen.decision.share}
    if chosen.spot.is_push:
        return say("First in, {seat} pushes {share:percent1} of hands.", **values)
    return say("Facing a push from {pusher}, {seat} calls {share:percent1} of hands.", **values)


def _figures(chosen: Chosen) -> list[Figure]:
    share = styled(chosen.decision.share, "percent1")
    figures = [Figure(chosen.action, share, say("locked") if chosen.is_locked else "")]
    if chosen.for_chips:
        figures.append(Figure(say("For chips"), styled(chosen.for_chips.share, "percent1")))
    return [
        *figures,
        Figure(say("Effective stack"), say("{depth:,.1f} BB", depth=chosen.depth)),
        gap_figure(chosen.solution.play.gap, chosen.scenario.accuracy, say("of a big blind")),
    ]


def _cautions(chosen: Chosen) -> list[Notice]:
    notices = []
    if not chosen.decision.reach:
        text = say("The ranges before it never lead to this spot, so any range is as good here.")
        notices.append(Notice(text))
    elif not chosen.decision.gain.any():
        notices.append(Notice(say("No hand changes this seat's prize, so any range is as good.")))
    if chosen.depth > DEEP:
        text = say(
            "At {depth:,.0f} big blinds, smaller raises usually beat pushing. "
            "If the stacks are not that deep, check the blinds.",
            depth=chosen.depth,
        )
        notices.append(Notice(text, field="bb"))
    return notices


def _spot_buttons(chosen: Chosen) -> list[Buttons]:
    """A row of pushes, and a row of the answers to the chosen one."""
    pushes, calls = [], []
    for name, spot in chosen.scenario.table.spots.items():
        share = chosen.solution.play.decisions[spot].share
        is_locked = spot in chosen.scenario.locks
        button = Button(
            name,
            focus_on(spot=name, paint=""),
            say("{share:percent1}, locked", share=share)
            if is_locked
            else styled(share, "percent1"),
            spot_colour(spot),
            selected=spot == chosen.spot,
        )
        if spot.is_push:
            pushes.append(button)
        elif spot.pusher == chosen.spot.pusher:
            calls.append(button)
    title = say("Calls a push from {pusher}", pusher=chosen.pusher)
    rows = [Buttons("pushes", say("Pushes first in"), pushes), Buttons("calls", title, calls)]
    return [row for row in rows if row.buttons]


def _limits() -> Explanation:
    return Explanation(
        say("What the model leaves out"),
        [
            say(
                "The first player in either goes all-in or folds, and at most one player calls. "
                "There are no limps, smaller raises or three-way all-ins."
            ),
            say(
                "It looks at this hand alone. Later hands, rising blinds, skill and bounties do "
                "not count, and neither do the cards that others folded."
            ),
            say(
                "The gap is the most that any seat could gain by changing its unlocked ranges. "
                "With prizes or three or more seats, there may be other equilibria."
            ),
        ],
    )


def _prizes(solution: Solution) -> list[Block]:
    stakes = solution.scenario.stakes
    if not isinstance(stakes, Icm):
        return []
    onward = Button(say("See what these stacks are worth"), edit("icm"))
    return [prize_table(stakes.tournament.prizes), Buttons("onward", "", [onward])]
