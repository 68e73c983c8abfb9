"""Hands and verdicts as the lists of JSON that the library keeps.

These are the user's data. A change here needs a new `entries.FORMAT`, and a way to read the old.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pyapp.core.notes import code_of, coded
from pyapp.games.grading import Grade
from pyapp.poker.actions import Action, Kind
from pyapp.poker.hand import Hand, Move, Player
from pyapp.poker.table import Blinds, Post, Table
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.results import BuyIn, Finish, Payment, Results
from pyapp.tools.review.judging import Judged
from pyapp.tools.review.library.lessons import Lesson
from pyapp.tools.review.verdicts import HandVerdict, Verdict
from pyapp.words import Message

Row = list[Any]
_KINDS = {kind.value: kind for kind in Kind}


class Kept(NamedTuple):
    """What is kept of judging one hand."""

    mark: int
    """A checksum of the hand, of what it was played for, and of the judging's version."""
    judged: Judged
    """Without its questions."""
    lessons: Mapping[int, Lesson]
    """For each mistake, by its move."""


def play_row(record: Record) -> Row:
    """All of a hand that its verdict depends on."""
    hand = record.hand
    table = hand and hand.table
    return [
        [_player_row(player) for player in record.dealt_in],
        [_player_row(player) for player in record.not_dealt_in],
        record.hero,
        record.cards,
        record.bounty_paid,
        record.is_no_limit_holdem,
        record.is_finished,
        record.results,
        table and [table.stacks, _blinds_row(table.blinds), table.extra_posts, table.button_seat],
        hand and hand.moves,
        hand and hand.board,
    ]


def record_row(record: Record) -> Row:
    places = {id(it): at for at, it in enumerate((*record.dealt_in, *record.not_dealt_in))}
    return [
        [record.site, record.id, record.time, record.tournament, record.title, record.key],
        [record.table, record.is_cash, record.is_satellite, record.knockout, record.buy_in],
        [record.prize_pool, record.starting_stack, record.blinds and _blinds_row(record.blinds)],
        [places[id(player)] for player in record.seats],
        _plain([record.fault, record.warnings]),
        play_row(record),
    ]


def record_of(row: Row) -> Record:
    names, kind, sizes, seats, notes, play = row
    site, id, time, tournament, title, key = map(str, names)
    table_name, is_cash, is_satellite, knockout, buy_in = kind
    prize_pool, starting_stack, blinds = sizes
    fault, warnings = _worded(notes)
    dealt_in, not_dealt_in = (tuple(map(_player_of, players)) for players in play[:2])
    hero, cards, bounty_paid, is_holdem, is_finished, results, table, moves, board = play[2:]
    everyone = (*dealt_in, *not_dealt_in)
    hand = table and Hand(
        Table(tuple(table[0]), Blinds(*table[1]), tuple(Post(*it) for it in table[2]), table[3]),
        tuple(Move(round, seat, _action_of(action)) for round, seat, action in moves),
        tuple(board),
    )
    return Record(
        site,
        id,
        time,
        tournament,
        title,
        seats=tuple(everyone[place] for place in seats),
        dealt_in=dealt_in,
        not_dealt_in=not_dealt_in,
        hero=hero,
        cards=tuple(cards),
        blinds=blinds and Blinds(*blinds),
        hand=hand,
        bounty_paid=bounty_paid,
        is_no_limit_holdem=is_holdem,
        is_finished=is_finished,
        warnings=tuple(warnings),
        fault=fault,
        key=key,
        table=table_name,
        is_cash=is_cash,
        is_satellite=is_satellite,
        knockout=knockout,
        buy_in=buy_in and BuyIn(*buy_in),
        prize_pool=prize_pool,
        starting_stack=starting_stack,
        results=_results_of(*results),
    )


def kept_row(kept: Kept) -> Row:
    judged, hand = kept.judged, kept.judged.verdict
    return [
        kept.mark,
        [hand.skipped, hand.unjudged, hand.later, hand.seat, hand.stage, hand.remaining],
        [hand.is_estimated, *map(_short, (hand.stack, hand.depth, hand.won, hand.expected))],
        [_verdict_row(it, kept.lessons.get(it.move)) for it in hand.decisions],
        [judged.flop, judged.is_odd],
    ]


def kept_of(row: Row) -> Kept:
    mark, (skipped, unjudged, later, seat, stage, remaining), amounts, decisions, flop = row
    is_estimated, stack, depth, won, expected = amounts
    verdicts = tuple(map(_verdict_of, decisions))
    facts = seat, stack, depth, stage, remaining, is_estimated, won, expected
    hand = HandVerdict(skipped, verdicts, unjudged, later, *facts)
    lessons = {
        verdict.move: Lesson(*it[-1][:4], *_worded(it[-1][4:]))
        for verdict, it in zip(verdicts, decisions, strict=True)
        if verdict.is_mistake
    }
    return Kept(mark, Judged(hand, {}, dict(flop[0]), flop[1]), lessons)


def _verdict_row(it: Verdict, lesson: Lesson | None) -> Row:
    return [
        [it.move, it.round, it.node, it.spot, it.taken, it.grade, it.doubt],
        it.actions,
        [*map(_short, it.action_ev)],
        [round(share, 4) for share in it.strategy],
        [*map(_short, (it.margin, it.loss, it.loss_in_blinds, it.loss_in_buy_ins))],
        lesson and [[*map(_short, lesson.margins)], *lesson[1:4], *_plain(lesson[4:])],
    ]


def _verdict_of(row: Row) -> Verdict:
    (move, round, node, spot, taken, grade, doubt), actions, evs, strategy, amounts, _ = row
    margin, loss, in_blinds, in_buy_ins = amounts
    figures = tuple(map(_action_of, actions)), taken, tuple(evs), tuple(strategy), margin
    return Verdict(
        move, round, node, spot, *figures, Grade(grade), loss, in_blinds, in_buy_ins, doubt
    )


def _player_row(player: Player) -> Row:
    return [player.name, player.stack, player.seat_number, player.bounty, player.cards]


def _player_of(row: Row) -> Player:
    return Player(row[0], row[1], row[2], row[3], tuple(row[4]))


def _blinds_row(blinds: Blinds) -> Row:
    return [blinds.small, blinds.big, blinds.ante, blinds.big_blind_ante]


def _action_of(row: Row) -> Action:
    return Action(_KINDS[row[0]], row[1], row[2])


def _results_of(collected: Row, rake: float | None, finishes: Row, *paid: Row) -> Results:
    won, bounties, rebuys = (tuple(Payment(*it) for it in rows) for rows in (collected, *paid))
    return Results(won, rake, tuple(Finish(*it) for it in finishes), bounties, rebuys)


def _short(number: float | None) -> float | None:
    return number if number is None else float(f"{number:.7g}")


def _plain(value: Any) -> Any:
    """A sentence keeps its template, so that it can still be put into either language."""
    if isinstance(value, Message):
        values = {name: _plain(part) for name, part in value.values.items()}
        return {"say": value.template, "with": values, "code": code_of(value)}
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return value.item() if hasattr(value, "item") else value


def _worded(value: Any) -> Any:
    if isinstance(value, dict):
        message = Message(value["say"], {key: _worded(it) for key, it in value["with"].items()})
        return coded(value["code"], message) if value["code"] else message
    return [*map(_worded, value)] if isinstance(value, list) else value
