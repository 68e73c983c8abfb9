"""The answer, the tree of this round, and the order of the other parts."""

from pyapp.core.tool import Focus
from pyapp.games.potcontrol.lines import Line, Option, is_over
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.panels.action_words import colour_of
from pyapp.tools.potcontrol.amounts import amount_blocks
from pyapp.tools.potcontrol.arithmetic import arithmetic, exact_fraction
from pyapp.tools.potcontrol.comparisons import against_chips, against_outs
from pyapp.tools.potcontrol.nextcard import next_card_table
from pyapp.tools.potcontrol.ratios import ratio_blocks
from pyapp.tools.potcontrol.solve import Solution
from pyapp.tools.potcontrol.wording import NAMES, brief, told, verb
from pyapp.view.blocks import Block, Branch, Figure, Headline, Tree
from pyapp.words import Text, paragraph, say, styled

MOST_OTHER_LINES = 3


def view(solution: Solution, focus: Focus) -> list[Block]:
    return [
        _headline(solution),
        *solution.chosen.notices(focus, solution.play.pot_worth),
        *against_chips(solution),
        _tree(solution),
        next_card_table(solution),
        *against_outs(solution),
        *amount_blocks(solution.play, focus),
        *ratio_blocks(solution),
        arithmetic(solution),
    ]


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
        if not option.best and cost > 0:
            detail = say("EV {ev:money}, costs {cost:money}", ev=ev, cost=cost)
        label = say("{who} {acts}", who=NAMES[player], acts=verb(option.action))
        children = _branches(solution, (*line, option.action))
        return Branch(label, detail, colour_of(option.action.kind), option.best, children)

    return [branch(option) for option in options]
