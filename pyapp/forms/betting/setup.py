"""From the fields to the rules and the tree of a game, or a refusal that says what would fit."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyapp.cards.deck import Cards
from pyapp.core import limits
from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Field
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work, stage
from pyapp.forms.betting.fields import MAX_RAISES, RAKE, RAKE_CAP, BettingFields, RoundFields
from pyapp.forms.model_figures import pot_mark
from pyapp.forms.stakes import HeadsUpStakes, read_stakes
from pyapp.games.postflop.cfr.size import MOST_BYTES, TreeSize, measure
from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.quick.size import QuickSize
from pyapp.games.postflop.tree import RoundSizes, Rules, TooManyDecisionsError, Tree, grow
from pyapp.poker.sizes import ALL_IN, Size, Sizes
from pyapp.reading.notation.sizes import as_percentages, chips_note
from pyapp.steps import Steps
from pyapp.words import Message, paragraph, say
from pyapp.words.cells import percent_text

MOST_NAMED = 6
FULL_SECONDS, FULL_ACCURACY = 5, 0.01
"""`auto` solves a flop in full if a browser would get this far in this time."""

SizesByField = Mapping[Field[Sizes], Sizes]


@dataclass(frozen=True)
class Setup:
    rules: Rules
    tree: Tree
    matchup: Matchup
    playing_for: HeadsUpStakes
    size: TreeSize
    is_quick: bool = False
    mark: str = ""
    """Tells whether figures that were carried here are still for this pot."""
    own_hand: Cards = ()
    """The user's, in Omaha."""

    def expected(self, accuracy: float) -> tuple[float, float]:
        """A browser's seconds and megabytes."""
        return (QuickSize(self.size) if self.is_quick else self.size).expected(accuracy)


def read_setup(
    inputs: Inputs,
    fields: BettingFields,
    rounds: Sequence[RoundFields],
    matchup: Matchup,
    detail: str = "full",
) -> Work[Any, Setup]:
    pot = inputs[fields.pot]
    playing_for = yield from read_stakes(inputs, fields.stack, pot)
    sizes = {field: inputs[field] for round in rounds for field in (*round.bets, *round.raises)}
    for field, read in sizes.items():
        if shares := as_percentages(read, pot):
            sizes[field] = shares
            note = say(
                "The numbers were read as percentages of the pot. For chips, write 20 chips."
            )
            inputs.note(say("{label}: {note}", label=field.label, note=note))
        elif warning := chips_note(read, pot):
            inputs.note(say("{label}: {note}", label=field.label, note=warning))
    rules = Rules(pot, playing_for.stack, (), inputs[MAX_RAISES], bool(matchup.board))
    rules = replace(rules, is_pot_limit=matchup.is_omaha)
    rules = _with_rake(inputs, rules, bool(playing_for.stakes.played_for))
    draft = _Draft(rules, rounds, sizes, matchup, detail)
    size = yield from stage(say("Reading"), draft.size())
    if isinstance(size, Message):
        raise (yield from stage(say("Reading"), _too_large(draft, size)))
    tree = yield from stage(say("Reading"), grow(draft.rules))
    return Setup(
        draft.rules, tree, matchup, playing_for, size, draft.is_quick(size), pot_mark(inputs.texts)
    )


def _with_rake(inputs: Inputs, rules: Rules, is_for_prizes: bool) -> Rules:
    """A tournament's pots are not raked."""
    if is_for_prizes:
        inputs.ignore(RAKE)
    if not inputs.given(RAKE):
        inputs.ignore(RAKE_CAP)
        return rules
    cap = inputs.optional(RAKE_CAP)
    return replace(rules, rake=inputs[RAKE], rake_cap=rules.rake_cap if cap is None else cap)


def size_text(size: Size) -> str:
    """A size as it can be typed.

    >>> [*map(size_text, (Size(0.75, "pot"), Size(3, "times"), Size(0, "geo"), ALL_IN, Size(20)))]
    ['75%', '3x', 'geo', 'allin', '20 chips']
    """
    if size.unit == "geo":
        cap = percent_text(size.cap) if size.cap < math.inf else ""
        return f"{int(size.value) or ''}e{cap}" if size.value or cap else "geo"
    if size.unit == "pot":
        return percent_text(size.value)
    suffix = {"times": "x", "more": "c"}.get(size.unit, "" if size.bare else " chips")
    return "allin" if size == ALL_IN else f"{size.value:.12g}{suffix}"


@dataclass(frozen=True)
class _Draft:
    """A game whose sizes are still known by the fields that they came from."""

    without_sizes: Rules
    rounds: Sequence[RoundFields]
    sizes: SizesByField
    matchup: Matchup
    detail: str

    def is_quick(self, size: TreeSize) -> bool:
        if self.detail == "full" or len(self.matchup.board) != 3:
            return False
        if self.detail == "quick":
            return True
        if not (size.fits and QuickSize(size).fits):
            return not size.fits
        return size.expected(FULL_ACCURACY)[0] > FULL_SECONDS

    @property
    def rules(self) -> Rules:
        def of(fields: tuple[Field[Sizes], Field[Sizes]]) -> tuple[Sizes, Sizes]:
            return self.sizes[fields[0]], self.sizes[fields[1]]

        rounds = tuple(RoundSizes(of(round.bets), of(round.raises)) for round in self.rounds)
        return replace(self.without_sizes, rounds=rounds)

    def size(self) -> Steps[TreeSize | Message]:
        """Or the limit that the game passes."""
        try:
            size = yield from measure(
                self.rules, self.matchup.counts, limits.DECISION_NODES, self.matchup.hand_size
            )
        except TooManyDecisionsError:
            return say(
                "The tree passes the limit of {most:count} decisions.", most=limits.DECISION_NODES
            )
        if size.opening_cells > limits.HAND_ACTIONS:
            return say(
                "Hands times actions come to {size:count} in the first round, and the limit is "
                "{most:count}.",
                size=size.opening_cells,
                most=limits.HAND_ACTIONS,
            )
        if self.is_quick(size):
            return (
                size
                if QuickSize(size).fits
                else say("The tree passes the limit of the quick game.")
            )
        if not size.fits:
            return say(
                "The tree needs {size:count} MB, and the limit is {most:count} MB.",
                size=size.bytes(size.stages[0]) / 1e6,
                most=MOST_BYTES / 1e6,
            )
        return size

    def smaller(self) -> "_Draft | None":
        """With one raise at most, or with the longest list of sizes cut. Of lists as long, the
        later round's goes first. A last raise may go, but never a last bet."""
        rules, raises = self.without_sizes, [f for round in self.rounds for f in round.raises]
        if rules.max_raises > 1 and any(all(round.raises) for round in self.rules.rounds):
            return replace(self, without_sizes=replace(rules, max_raises=1))
        spare = {
            field: len(sizes) - (0.5 if field in raises else 1)
            for field, sizes in reversed([*self.sizes.items()])
            if rules.max_raises or field not in raises
        }
        field = max(spare, key=spare.__getitem__)
        if spare[field] <= 0:
            return None
        count = len(self.sizes[field])
        kept = self.sizes[field][: count - 1 if count <= MOST_NAMED else min(count // 2, 50)]
        return replace(self, sizes={**self.sizes, field: kept})


def _too_large(draft: _Draft, limit: Message) -> Steps[InputError]:
    quick = replace(draft, detail="quick")
    repairs = []
    if draft.detail == "full" and not isinstance((yield from quick.size()), Message):
        repairs.append(Repair(say("Use the quick game"), fields={"detail": "quick"}))
    fitting = draft.smaller()
    while fitting and isinstance((yield from fitting.size()), Message):
        fitting = fitting.smaller()
    if fitting is None:
        return InputError(paragraph(limit, say("Use narrower ranges.")), "oop", repairs=repairs)
    texts, changes = {}, []
    if fitting.rules.max_raises != draft.rules.max_raises:
        texts[MAX_RAISES.name] = "1"
        changes.append(say("all raises but the first"))
    for field, sizes in draft.sizes.items():
        if dropped := sizes[len(fitting.sizes[field]) :]:
            texts[field.name] = ", ".join(map(size_text, fitting.sizes[field])) or "none"
            named = [*map(size_text, dropped[:MOST_NAMED]), *["…"][: len(dropped) > MOST_NAMED]]
            changes.append(say("{sizes} from “{label}”", sizes=" ".join(named), label=field.label))
    reason = paragraph(limit, say("It fits if you drop {changes}.", changes=changes))
    return InputError(
        reason, next(iter(texts)), repairs=[Repair(say("Drop them"), fields=texts), *repairs]
    )
