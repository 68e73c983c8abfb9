"""A hand as blocks: the table and the choices, and at its end an account of where EV went."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pyapp.cards.deck import symbols_of
from pyapp.core.tool import Focus
from pyapp.panels.action_words import ROUNDS
from pyapp.panels.preflop_words import GRADES, ev_unit, narrated
from pyapp.panels.quiz import drill, screen
from pyapp.panels.quiz.preflop import terms
from pyapp.panels.table_picture import bounties_of, table_picture
from pyapp.poker.actions import FOLD
from pyapp.poker.state import PREFLOP, opening_state
from pyapp.tools.train.hands.place import LOOK, PLACE, Place, Score
from pyapp.tools.train.hands.playing import Answer, Position, Prompt
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Command,
    Explanation,
    Group,
    Headline,
    Notice,
    Quiz,
    SmallPrint,
    Table,
    Workspace,
    edit,
    focus_on,
)
from pyapp.words import Message, Text, paragraph, say


@dataclass(frozen=True)
class Screen:
    position: Position
    place: Place
    score: Score
    mark: int

    def blocks(self, focus: Focus) -> list[Block]:
        position, step = self.position, self.place.written(self.mark)
        offers = [Button(say("New hands"), edit("reseed"))]
        if self.place != Place():
            offers.append(Button(say("Start again"), focus_on(**{PLACE: "", drill.KEY: ""})))
        if position.is_over:
            shown = _shown(position.answers, focus.get(LOOK, ""))
            sentence, quiz = _account(position), self._ending(step, shown)
            asked = position.answers[shown].prompt.preflop
            is_charted = asked and asked.is_charted
            label = say("Open the chart") if is_charted else say("Open in the solver")
            offers.insert(0, Button(label, edit("source", place=step, answer=shown)))
        else:
            sentence = _question(position) if position.prompt else _waiting(position)
            scene = Workspace(scene=[*_table(position), *map(_verdict, position.answers[-1:])])
            buttons = [*self._choices(position.prompt)] if position.prompt else []
            quiz = Quiz("quiz", step if buttons else f"{step} solving", [scene], buttons)
        return [
            Headline(sentence),
            replace(quiz, score=[*self._score()]),
            Buttons("quiz-offers", "", offers),
            screen.progress(),
        ]

    def _choices(self, prompt: Prompt) -> Iterator[Button]:
        question = prompt.question
        for action, (label, colour) in enumerate(question.spot.scene.choices):
            lost = question.loss(action) / prompt.blind if prompt.blind > 0 else 0
            go = self._go(
                self.place.after(action), self.score.after(question.is_right(action), lost)
            )
            command = {**go, "outcome": screen.outcome(question, action)}
            yield Button(label, command, "", colour, shortcut=screen.digit(action))

    def _ending(self, step: str, shown: int) -> Quiz:
        answers = self.position.answers
        table = Group("hand-table", "", [*_table(self.position)])
        account = Group("hand-account", "", [_decisions(self.position, shown)])
        blocks: list[Block] = [
            Group("hand-end", "", [table, account], side_by_side=True),
            _why(answers[shown]),
        ]
        go = self._go(Place(self.place.number + 1), self.score)
        onward = Button(say("Next hand"), go, shortcut="n")
        return Quiz("quiz", step, blocks, [onward], all(answer.is_right for answer in answers))

    def _go(self, place: Place, score: Score) -> Command:
        texts = {PLACE: place.written(self.mark), drill.KEY: score.written(self.mark), LOOK: ""}
        return focus_on(**texts)

    def _score(self) -> Iterator[Text]:
        answers, right, lost = self.score
        yield say("Hand {n:count}", n=self.place.number + 1)
        if answers:
            yield say("{right:count} of {n:count} right", right=right, n=answers)
            yield say("{lost:,.2f} BB lost", lost=lost / 1000)


def _shown(answers: tuple[Answer, ...], text: str) -> int:
    """The decision that was tapped, or else the costliest, or else the last."""
    places = range(len(answers))
    costliest = max(places, key=lambda place: (answers[place].loss, place))
    return next((place for place in places if str(place) == text), costliest)


def _question(position: Position) -> Message:
    return screen.asking(_situation(position), symbols_of(position.deal.cards[position.deal.hero]))


def _situation(position: Position) -> Text:
    state = position.state
    if state.round == PREFLOP:
        assert position.prompt
        return position.prompt.question.spot.scene.situation
    told = _story(position).get(state.round)
    story = say("after {actions}", actions=told) if told else say("first to act")
    seat = say("{seat}, {story}", seat=state.table.positions[position.deal.hero], story=story)
    return say("{label}: {note}", label=ROUNDS[state.round], note=seat)


def _waiting(position: Position) -> Message:
    return say("{label}: {note}", label=ROUNDS[position.state.round], note=say("solving…"))


def _verdict(answer: Answer) -> Notice:
    text = screen.verdict(answer.prompt.question, answer.action)
    return Notice(text, "good" if answer.is_right else "warning")


def _table(position: Position) -> Iterator[Block]:
    """At the end, everyone who came into the pot shows."""
    deal, state, stakes = position.deal, position.state, position.deal.policy.stakes
    showing = position.node.entered if position.is_over else ()
    picture = table_picture(
        "quiz-table",
        state.table,
        position.path,
        hero=deal.hero,
        cards=deal.cards[deal.hero],
        bounties=bounties_of(stakes),
        board=position.board,
        shown=[cards if seat in showing else () for seat, cards in enumerate(deal.cards)],
    )
    yield picture if position.prompt else replace(picture, to_act=None)
    streets = [
        say("{label}: {note}", label=ROUNDS[round], note=told)
        for round, told in _story(position).items()
        if round < state.round or position.is_over
    ]
    yield SmallPrint([*streets, *terms(state, stakes)])


def _story(position: Position) -> dict[int, list[Message]]:
    """By round, leaving out the other seats that fold without coming in."""
    state, told = opening_state(position.state.table), dict[int, list[Message]]()
    for action in position.path:
        state = state if state.waiting else state.next_round()
        if action != FOLD or state.actor in (position.deal.hero, *position.node.entered):
            told.setdefault(state.round, []).append(narrated(state, action))
        state = state.after_unchecked(action)
    return told


def _account(position: Position) -> Message:
    return paragraph(*_winnings(position), _losses(position))


def _winnings(position: Position) -> Iterator[Message]:
    if position.is_showdown and not position.state.is_over:
        yield say("A flop of three or more is checked down.")
    won = round(position.won / position.state.table.blinds.big, 1)
    if won > 0:
        yield say("You win {blinds:,g} BB.", blinds=won)
    elif won < 0:
        yield say("You lose {blinds:,g} BB.", blinds=-won)
    else:
        yield say("You fold.") if position.has_folded else say("You break even.")


def _losses(position: Position) -> Message:
    misses = [answer for answer in position.answers if not answer.is_right]
    if not misses:
        return say("You made no mistake.")
    worst = max(misses, key=lambda answer: answer.loss)
    scene = worst.prompt.question.spot.scene
    loss, action = scene.amount(sum(it.loss for it in misses)), scene.choices[worst.action].label
    street = (say("before the flop"), say("on the flop"), say("on the turn"), say("on the river"))[
        worst.position.state.round
    ]
    if len(misses) == 1:
        return say(
            "In EV, “{action}” {street} cost {loss}.", action=action, street=street, loss=loss
        )
    return say(
        "In EV, {n:count} mistakes cost {loss}, most of all “{action}” {street}.",
        n=len(misses),
        loss=loss,
        action=action,
        street=street,
    )


def _decisions(position: Position, shown: int) -> Table:
    answers, unit = position.answers, ev_unit(position.state.table, position.deal.policy.stakes)
    taken = [it.prompt.question.spot.scene.choices[it.action] for it in answers]
    losses = [answer.loss / unit.size for answer in answers]
    streets = [ROUNDS[it.position.state.round] for it in answers]
    columns = [
        Column(say("Street"), streets, total=say("Total")),
        Column(say("You"), [it.label for it in taken], colours=[it.colour for it in taken]),
        Column(say("Verdict"), [GRADES[it.prompt.question.grade(it.action)] for it in answers]),
        Column(say("EV lost"), losses, "money", total=sum(losses)),
    ]
    caption = say("EV is {unit}. Tap a decision for the solution there.", unit=unit.phrase)
    picks = LOOK, [*map(str, range(len(answers)))]
    return Table("hand-decisions", "", columns, caption, shown, picks)


def _why(answer: Answer) -> Workspace:
    question, action = answer.prompt.question, answer.action
    text = paragraph(screen.verdict(question, action), *question.reasons)
    why = Explanation(_situation(answer.position), [text])
    grid = question.spot.scene.grid(question.hand)
    return Workspace(scene=[why, screen.ev_table(question, action)], grid=grid)
