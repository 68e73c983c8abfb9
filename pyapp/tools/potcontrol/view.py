"""The answer, the workspace with the tree of this round, and the tabs."""

from collections.abc import Iterator
from functools import partial

from pyapp.cards.deck import symbols_of
from pyapp.core.tool import Focus
from pyapp.games.potcontrol.lines import Line, Option, is_over
from pyapp.games.potcontrol.solve import Play
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.panels.action_words import AGAINST_CHIPS
from pyapp.tools.potcontrol.amounts import amount_blocks
from pyapp.tools.potcontrol.arithmetic import arithmetic, exact_fraction
from pyapp.tools.potcontrol.comparisons import against_chips, against_outs
from pyapp.tools.potcontrol.nextcard import next_card_grid, next_card_table
from pyapp.tools.potcontrol.ratios import ratio_blocks
from pyapp.tools.potcontrol.resizing import resizing_blocks
from pyapp.tools.potcontrol.solve import Solution
from pyapp.tools.potcontrol.wording import NAMES, brief, told, verb
from pyapp.view.blocks import (
    Block,
    Branch,
    Button,
    Buttons,
    CardGroup,
    CardRow,
    Figure,
    Headline,
    Notice,
    SmallPrint,
    Tab,
    Tabs,
    Tree,
    Workspace,
    edit,
)
from pyapp.view.colours import action_colour
from pyapp.words import Message, Text, paragraph, say, styled

MOST_OTHER_LINES = 3
ROUGH = 0.01
"""A search whose error is above this share of the pot says so beside the verdict."""


def view(solution: Solution, focus: Focus) -> list[Block]:
    play = solution.play
    face_down = Button(say("See pot control with the cards face down"), edit("ranges"))
    return [
        _headline(solution),
        *_roughness(play),
        *solution.chosen.notices(focus, play.pot_worth),
        Workspace(
            scene=[*_cards(solution)], grid=[_tree(solution)], detail=amount_blocks(play, focus)
        ),
        Tabs([*_tabs(solution)]),
        Buttons("next-tools", "", [face_down]),
        SmallPrint([_method(play)]),
    ]


def summary(solution: Solution) -> Message:
    spot, deal = solution.play.spot, solution.deal
    outs = say("{n:count} {n:out|outs}", n=spot.runouts.outs)
    hands = symbols_of(deal.board) if deal else outs
    return say("{hands}, pot {pot}, stack {stack}", hands=hands, pot=spot.pot, stack=spot.stack)


def _cards(solution: Solution) -> Iterator[CardRow]:
    if deal := solution.deal:
        hands = [CardGroup(*each) for each in zip(NAMES, (deal.made, deal.draw), strict=True)]
        yield CardRow("cards", [*hands, CardGroup(say("Board"), deal.board)])


def _tabs(solution: Solution) -> Iterator[Tab]:
    play = solution.play
    if play.error:
        yield Tab("gamma", say("Risk aversion"), partial(resizing_blocks, solution))
    if not play.stakes.is_linear:
        yield Tab("chips", AGAINST_CHIPS, partial(against_chips, solution))
    yield Tab("next", say("The next card"), partial(_next_card, solution))
    yield Tab("ratios", say("Other stacks"), partial(ratio_blocks, solution))
    if play.spot.any_size and not play.error:
        yield Tab("gamma", say("Risk aversion"), partial(resizing_blocks, solution))
    yield Tab("why", say("The arithmetic"), lambda: [arithmetic(solution)])


def _next_card(solution: Solution) -> list[Block]:
    grid = [next_card_grid(solution.play.spot.runouts)] if solution.deal else []
    return [*grid, next_card_table(solution), *against_outs(solution)]


def _roughness(play: Play) -> Iterator[Notice]:
    pot = max(play.ev(player, play.pot_worth) for player in (MADE, DRAW))
    if play.error and play.error.ev > ROUGH * pot:
        text = say(
            "This answer turns on the exact sizes allowed: another grid of sizes moves an EV by "
            "{ev:money}. Take it as a rough guide.",
            ev=play.error.ev,
        )
        yield Notice(text, "warning")


def _method(play: Play) -> Message:
    if play.error is None:
        return say("Solved exactly.")
    return say(
        "The best of {sizes:count} sizes. On two coarser grids, the EVs differ by up to "
        "{ev:money} and the bet by {bet:money}.",
        sizes=play.error.sizes,
        ev=play.error.ev,
        bet=play.error.bet,
    )


def _headline(solution: Solution) -> Headline:
    play, spot = solution.play, solution.play.spot

    def ev_detail(player: int) -> Text:
        if not solution.chosen.stakes.is_linear:
            return solution.chosen.stakes.unit
        fraction = exact_fraction(play.ev(player), spot.runouts)
        return say("exactly {fraction}", fraction=fraction) if fraction else ""

    return Headline(
        say("With best play, {line}.", line=told(play.line, spot.first)),
        [
            Figure(say("Made hand's EV"), styled(play.ev(MADE), "money"), ev_detail(MADE)),
            Figure(say("Draw's EV"), styled(play.ev(DRAW), "money"), ev_detail(DRAW)),
            Figure(
                say("Made hand's equity"),
                styled(spot.runouts.tally.equity, "percent1"),
                say("if all cards are dealt"),
            ),
            Figure(say("Stack-to-pot ratio"), styled(spot.ratio, "amount")),
        ],
    )


def _tree(solution: Solution) -> Tree:
    play, tree = solution.play, solution.tree
    caption = [say("Each EV is for the player who acts, counted from the start of the round.")]
    if play.spot.any_size:
        caption.append(say("Of all the sizes, the best and the largest are shown."))
    longer = ((*line, option.action) for line in tree for option in tree[line])
    if not all(is_over(line) or line in tree for line in longer):
        caption.append(say("Some side branches are cut short."))
    for line in play.lines[1 : 1 + MOST_OTHER_LINES]:
        caption.append(say("Just as good: {line}.", line=brief(line)))
    return Tree("tree", say("This round"), _branches(solution, ()), paragraph(*caption))


def _branches(solution: Solution, line: Line) -> list[Branch]:
    play = solution.play
    options, player = solution.tree.get(line, ()), play.round.player(line)

    def branch(option: Option) -> Branch:
        best = next(each for each in options if each.best)
        ev = play.ev(player, option.worth)
        cost = play.stakes.ev(player, best.worth[player], option.worth[player])
        detail = say("EV {ev:money}", ev=ev)
        if (
            not option.best
            and cost > 0
            and not (play.error and cost < 1e-5 * play.ev(player, play.pot_worth))
        ):
            detail = say("EV {ev:money}, costs {cost:money}", ev=ev, cost=cost)
        label = say("{who} {acts}", who=NAMES[player], acts=verb(option.action))
        children = _branches(solution, (*line, option.action))
        colour = action_colour(option.action.kind, option.action.all_in)
        return Branch(label, detail, colour, option.best, children)

    return [branch(option) for option in options]
