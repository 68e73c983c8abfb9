"""The fields of `icm`."""

from dataclasses import replace

from pyapp.core.fields import Field, When, choice_field
from pyapp.core.limits import TRIALS
from pyapp.forms import simulation
from pyapp.forms.future import future_fields
from pyapp.forms.players import BLINDS, HERO, STACKS
from pyapp.forms.tournament import gamma_field, tournament_fields
from pyapp.reading.scalars import count
from pyapp.words import say

TOURNAMENT = tournament_fields()
GAMMA = replace(gamma_field(), view_only=True, chosen_for=("stacks", "payouts"))
METHOD = choice_field(
    "method",
    say("Method"),
    say("Monte Carlo plays the tournament out many times, and takes the average."),
    {"exact": say("Exact"), "montecarlo": say("Monte Carlo")},
    default="exact",
)
TRIAL_COUNT = Field(
    "trials",
    say("Trials"),
    say("A hundred times the trials gives a tenth of the error."),
    count(at_least=1, at_most=TRIALS),
    "100000",
    "count",
    when=(When("method", ("montecarlo",)),),
)
SEED = replace(simulation.SEED, when=TRIAL_COUNT.when)
FUTURE = future_fields(When(METHOD.name, ("exact",)))
FIELDS = (STACKS, *TOURNAMENT.all, *FUTURE, *BLINDS, HERO, METHOD, TRIAL_COUNT, SEED, GAMMA)
