"""A review's words for verdicts, spots, amounts, and what was not judged."""

from pyapp.games.grading import Grade
from pyapp.panels.action_words import ROUNDS
from pyapp.panels.preflop_words import GRADES, UNCLEAR, actions_before, narrated
from pyapp.panels.quiz.questions import PREFLOP_KINDS
from pyapp.poker.state import PREFLOP
from pyapp.tools.review.reviewed import Review, ReviewedHand
from pyapp.tools.review.setting import Stage, Unit
from pyapp.tools.review.verdicts import Later, Skip, Verdict
from pyapp.words import Message, paragraph, say

SPOTS = PREFLOP_KINDS | {
    "lead": say("First to act"),
    "checked": say("Checked to"),
    "bet": say("Facing a bet"),
    "raised": say("Raised after betting"),
}
STAGES: dict[Stage, Message] = {
    "early": say("Early stage"),
    "middle": say("Middle stage"),
    "bubble": say("Just before the money"),
    "paid": say("In the money"),
    "final": say("Final table"),
}
VERDICTS = {grade.name.lower(): GRADES[grade] for grade in Grade} | {
    "depends": say("depends on the prizes"),
    "unclear": UNCLEAR,
}
UNITS: dict[Unit, Message] = {
    "big blinds": say("big blinds"),
    "percent": say("% of the prize pool"),
    "money": say("prize money"),
}
_SKIPS: dict[Skip, Message] = {
    "game": say("It is not no-limit hold'em."),
    "unread": say("It shows no action. Its site or its language is not one that is read."),
    "cut": say("It is cut off before the flop."),
    "straddle": say("It has a straddle."),
    "table": say("It does not show a table of 2 to 10 players with their blinds."),
    "absent": say("You were not dealt in."),
    "cards": say("It does not show your cards."),
    "crowd": say("Too many players are in the pot to solve it."),
}
NOT_JUDGED: dict[Later, Message] = {
    "waiting": say("The later streets have not been judged."),
    "multiway": say("Three or more saw the flop, so the later streets are not judged."),
    "unsolved": say("The later streets do not fit the solver, and are not judged."),
}


def cost(unit: Unit, loss: float) -> Message:
    if unit == "big blinds":
        return say("{amount:money} big blinds", amount=loss)
    if unit == "percent":
        return say("{amount:money}% of the prize pool", amount=loss)
    return say("{amount:money} in prize money", amount=loss)


def hands_from(hands: int, tournaments: int) -> Message:
    return say(
        "{n:count} {n:hand|hands} from {m:count} {m:tournament|tournaments}", n=hands, m=tournaments
    )


def under_way(done: int, count: int, is_later: bool) -> Message:
    """Which hand or flop is being judged."""
    counts = {"number": min(done + 1, count), "count": count}
    if is_later:
        return say("Flop {number:count} of {count:count}", **counts)
    return say("Hand {number:count} of {count:count}", **counts)


def why_skipped(review: Review, hand: ReviewedHand) -> Message | None:
    if hand.verdict.skipped == "damaged":
        return say("This hand seems damaged. {fault}", fault=hand.record.fault)
    if hand.verdict.skipped == "deep":
        return say("The stacks are deeper than {most} big blinds.", most=review.reviewer.deepest)
    return _SKIPS.get(hand.verdict.skipped)


def outcome(review: Review, hand: ReviewedHand) -> Message:
    """The whole hand's verdict."""
    if reason := why_skipped(review, hand):
        return say("Skipped. {reason}", reason=reason)
    decisions = hand.verdict.decisions
    if not decisions:
        return say("You had no decision.")
    told = [say("No mistake.")]
    if any(verdict.is_mistake for verdict in decisions):
        told = [say("A mistake.")]
    elif any(verdict.doubt for verdict in decisions):
        told = [say("No sure mistake.")]
    if hand.verdict.unjudged:
        told.append(say("Then too many players came in, and the rest is not judged."))
    elif hand.verdict.later in NOT_JUDGED:
        told.append(NOT_JUDGED[hand.verdict.later])
    return paragraph(*told)


def story(hand: ReviewedHand, verdict: Verdict) -> Message:
    """What came before a decision, in its own round."""
    assert hand.record.hand
    table, moves = hand.record.hand.table, hand.record.hand.moves[: verdict.move]
    if verdict.round == PREFLOP:
        told = actions_before(table, [move.action for move in moves])
        return say("{parts}", parts=told) if told else say("First in")
    told = [
        narrated(state, it.action)
        for state, it in zip(hand.states, moves, strict=False)
        if it.round == verdict.round
    ]
    before = say("{parts}", parts=told) if told else say("first to act")
    return say("{label}: {note}", label=ROUNDS[verdict.round], note=before)
