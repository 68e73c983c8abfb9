"""The fields of `train`."""

from itertools import combinations

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, When, choice_field
from pyapp.core.inputs import Inputs
from pyapp.games.charts import DEPTHS
from pyapp.panels.quiz.questions import PREFLOP_KINDS
from pyapp.poker.table import seat_names
from pyapp.reading.scalars import count, number
from pyapp.tools.train.course import ANY, Course
from pyapp.tools.train.formats import ALWAYS_CHARTED, FORMATS, MAY_BE_CHARTED
from pyapp.words import say

LARGEST_SEED = 999_999_999
_read_stack = number(at_least=3, at_most=100)

PLAY = choice_field(
    "play",
    say("Practise"),
    say("One decision before the flop, or a hand against the solution to the showdown."),
    {"questions": say("Questions"), "hands": say("Whole hands")},
    default="questions",
)
FORMAT = choice_field(
    "format",
    say("Format"),
    say("The bubble, final tables and knockouts are played for prize money, the others for chips."),
    {key: each.name for key, each in FORMATS.items()},
    default="spin",
)
SHORTEST = Field(
    "shortest", say("Shortest stack"), say("In big blinds, from 3 to 100."), _read_stack, "5"
)
DEEPEST = Field(
    "deepest", say("Deepest stack"), say("In big blinds, from 3 to 100."), _read_stack, "15"
)
STACKS = choice_field(
    "stacks",
    say("Stacks"),
    say("Equal stacks come from the charts. Uneven ones are solved as you go."),
    {"uneven": say("Uneven"), "equal": say("Equal (charts)")},
    default="uneven",
    when=(When(FORMAT.name, MAY_BE_CHARTED),),
)
SEAT = choice_field(
    "seat",
    say("Your seat"),
    say("Early is every seat before the lojack."),
    {
        ANY: say("Any seat"),
        "utg": say("Early"),
        "lj": say("Lojack"),
        "hj": say("Hijack"),
        "co": say("Cutoff"),
        "btn": say("Button"),
        "sb": say("Small blind"),
        "bb": say("Big blind"),
    },
    default=ANY,
)
SPOT = choice_field(
    "spot",
    say("Kind of spot"),
    say("What has happened before your decision."),
    {ANY: say("Any spot"), **PREFLOP_KINDS},
    default=ANY,
    when=(When(PLAY.name, ("questions",)),),
)
SEED = Field(
    "seed",
    say("Seed"),
    say("With the other fields, it fixes the questions and the hands."),
    count(at_most=LARGEST_SEED),
    "1",
    "count",
    more=True,
)
FIELDS = (PLAY, FORMAT, SHORTEST, DEEPEST, STACKS, SEAT, SPOT, SEED)


def read_course(inputs: Inputs) -> Course:
    shortest, deepest = inputs[SHORTEST], inputs[DEEPEST]
    if shortest > deepest:
        reason = say(
            "The shortest stack, {shortest}, is more than the deepest, {deepest}.",
            shortest=shortest,
            deepest=deepest,
        )
        raise InputError(reason, (SHORTEST if inputs.given(SHORTEST) else DEEPEST).name)
    is_charted = inputs[FORMAT] in ALWAYS_CHARTED or inputs[STACKS] == "equal"
    options = is_charted, inputs[SEAT], inputs[SPOT], inputs[PLAY] == "hands"
    course = Course(inputs[FORMAT], shortest, deepest, inputs[SEED], *options)
    if is_charted and not course.depths:
        reason = say(
            "No chart is from {shortest:,g} to {deepest:,g} BB. Include one of: {depths}.",
            shortest=shortest,
            deepest=deepest,
            depths=[*map(str, DEPTHS)],
        )
        raise InputError(reason, DEEPEST.name)
    _check_seat(course)
    return course


def _check_seat(course: Course) -> None:
    sizes = FORMATS[course.format].seats
    if not any(course.has_seat(seats, seat) for seats in sizes for seat in range(seats)):
        reason = say("This format has only these seats: {seats}.", seats=seat_names(max(sizes)))
        raise InputError(reason, SEAT.name)
    if not any(course.suits(n, pair) for n in sizes for pair in combinations(range(n), 2)):
        reason = say(
            "“{spot}” never comes up in that seat. Choose another seat or kind of spot.",
            spot=SPOT.choices[course.spot],
        )
        raise InputError(reason, SPOT.name)
