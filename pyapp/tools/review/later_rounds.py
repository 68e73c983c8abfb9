"""Judging the flop, turn and river of a pot between two players."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

from pyapp.cards.deck import NAMES
from pyapp.cards.ranges import Range
from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Change
from pyapp.forms.betting.presets import with_played
from pyapp.games.postflop.lines import Line
from pyapp.games.postflop.played import ODD, Decision, played_decision
from pyapp.games.preflop import AUTOMATIC, Solver, TooManyDecisions, value_game
from pyapp.games.preflop.played import ACCURACY_WITH_FLOPS, build_pair
from pyapp.games.stakes import Stakes
from pyapp.panels.betting.quizzing import played_question
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.preflop_words import ev_unit
from pyapp.poker.actions import FOLD, Kind
from pyapp.poker.hand import Hand
from pyapp.poker.state import PREFLOP, State, board_size
from pyapp.reading.histories.record import Record
from pyapp.steps import Steps
from pyapp.tools import postflop
from pyapp.tools.postflop.played_pot import SMALL_TREE, flop_range, flop_texts, opened_at
from pyapp.tools.review.judging import Judged, tested, verdict_of
from pyapp.tools.review.setting import Setting
from pyapp.tools.review.verdicts import Verdict

MOST_RIVALS = 2


@dataclass(frozen=True)
class _Flop:
    """A played pot, from the flop to the user's last decision."""

    record: Record
    hand: Hand
    state: State
    """At the start of the flop."""
    sizes: Texts
    line: Line
    turns: dict[int, int]
    """For each of the user's moves, how many steps of the line come before it."""

    @staticmethod
    def of(record: Record) -> "_Flop":
        hand = record.hand
        assert hand
        first = sum(move.round == PREFLOP for move in hand.moves)
        state = next(state for state, move in hand.replay() if move.round > PREFLOP)
        moves = [move for move in hand.moves[first:] if board_size(move.round) <= len(hand.board)]
        stack = min(state.behind[seat] for seat in state.waiting)
        sizes, steps = with_played(SMALL_TREE.texts, state.pot, stack, [it.action for it in moves])
        line: list[str] = []
        turns, round = {}, state.round
        for place, (move, (_, name)) in enumerate(zip(moves, steps, strict=False), first):
            if move.round > round:
                round = move.round
                line.append(NAMES[hand.board[round + 1]])
            if move.seat == record.hero:
                turns[place] = len(line)
            line.append(name)
        return _Flop(record, hand, state, sizes, tuple(line), turns)

    @property
    def player(self) -> int:
        return int(self.record.hero == self.state.waiting[1])

    def ranges(self, stakes: Stakes) -> Steps[tuple[tuple[Range, Range], bool]]:
        """Those that the solution brings here, and whether the opponent's is only a guess.

        Where it hardly takes an action, it believes in the hands that would lose least by it.
        """
        moves = [move for move in self.hand.moves if move.round == PREFLOP]
        rules = replace(AUTOMATIC, played=tuple(move.action for move in moves))
        folds = next(place for place, move in enumerate(moves) if move.action != FOLD)
        pair = tuple(dict.fromkeys(move.seat for move in moves if move.action != FOLD))[:2]
        tree = yield from build_pair(self.hand.table, stakes, rules, folds, pair)
        game = yield from value_game(tree, stakes)
        solution = yield from Solver(game, None, ACCURACY_WITH_FLOPS).solve()
        believed = {
            node.seat: solution.expected_range(node.seat, node.children[taken])
            for node, taken in tree.played
        }
        oop, ip = (
            flop_range(believed[seat], self.record.cards if seat == self.record.hero else ())
            for seat in self.state.waiting
        )
        is_odd = any(
            solution.frequencies(node)[taken] < ODD
            for node, taken in tree.played
            if node.seat == self.state.waiting[1 - self.player]
        )
        return (oop, ip), is_odd

    def texts(self, ranges: tuple[Range, Range], stakes: Stakes) -> dict[str, str]:
        others = [it.stack for it in self.record.not_dealt_in]
        return flop_texts(self.state, self.hand.board[:3], ranges, stakes, self.sizes, others)

    def decisions(
        self, texts: Texts, is_odd: bool, moves: Sequence[int]
    ) -> Generator[object, None, tuple[BettingSolution, list[Decision]]]:
        """Of these moves, as many as the tree has. One solve of the flop is walked on to each."""
        solution = yield from postflop.TOOL.solve(Inputs(postflop.TOOL.fields, texts))
        lines, decisions = solution.lines, []
        legal = lines.legal_part(self.line)
        for count in (self.turns[move] for move in moves if self.turns[move] < len(legal)):
            lines = yield from lines.solved_to(legal[:count])
            decision = played_decision(lines, legal[: count + 1], self.record.cards, is_odd)
            if decision is None:
                break
            decisions.append(decision)
        return replace(solution, solved=lines.solved), decisions


def review_later(record: Record, setting: Setting) -> Generator[object, None, Judged]:
    """The later decisions alone, of a hand whose verdict says that they are `waiting`."""
    flop, stakes = _Flop.of(record), setting.stakes_for(record).without_future()
    if not flop.turns or len({*flop.hand.board, *record.cards}) < len(flop.hand.board) + 2:
        return Judged.later()
    try:
        ranges, is_odd = yield from flop.ranges(stakes)
        texts = flop.texts(ranges, stakes)
        solution, decisions = yield from flop.decisions(texts, is_odd, [*flop.turns])
    except (InputError, TooManyDecisions):  # A tree past the limits, or a range that is blocked.
        return Judged.later()
    pairs = [*zip(flop.turns, decisions, strict=False)]
    verdicts = [_verdict(flop, move, decision, setting) for move, decision in pairs]
    questions = {
        move: played_question(solution, decision, ev_unit(flop.hand.table, stakes))
        for (move, decision), verdict in zip(pairs, verdicts, strict=True)
        if verdict.is_mistake
    }
    del solution, decisions, pairs
    for rival in [*setting.rivals_for(record)][:MOST_RIVALS]:
        if not (moves := [verdict.move for verdict in verdicts if verdict.is_mistake]):
            break
        _, others = yield from flop.decisions(flop.texts(ranges, rival), is_odd, moves)
        grades = {move: other.grade for move, other in zip(moves, others, strict=False)}
        verdicts = tested(verdicts, grades)
    questions = {it.move: questions[it.move] for it in verdicts if it.is_mistake}
    return replace(Judged.later(verdicts), questions=questions, flop=texts, is_odd=is_odd)


def opened(record: Record, judged: Judged, verdict: Verdict) -> Change:
    """Postflop, at this decision."""
    flop = _Flop.of(record)
    return opened_at(judged.flop, verdict.node, flop.player, record.cards, flop.line, judged.is_odd)


def _verdict(flop: _Flop, move: int, decision: Decision, setting: Setting) -> Verdict:
    node, table = decision.node, flop.hand.table
    unit = ev_unit(table, decision.analysis.stakes).size
    blind = decision.chip_worth * table.blinds.big
    spot = "checked" if node.line else "lead"
    if node.faces_bet:
        spot = "raised" if node.line[-1].kind is Kind.RAISE else "bet"
    place = move, flop.hand.moves[move].round, decision.analysis.path_to(node), spot
    verdict = verdict_of(decision, place, setting, unit, blind)
    return replace(verdict, doubt="unclear") if decision.is_unclear else verdict
