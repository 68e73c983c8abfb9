"""Carry-over: one tool's typed value becomes another tool's field texts."""

from dataclasses import replace

from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Carry, Change, load_tool
from pyapp.steps import finish
from pyapp.words import say


def carry_over(carry: Carry) -> Change:
    tool = load_tool(carry.tool)
    if tool.receive is None:
        raise TypeError(f"The tool {carry.tool} declares no `receive`.")
    change = tool.receive(carry.value)
    return replace(change, tool=carry.tool, notices=[*change.notices, *carry.notices])


def carry_saved(texts: Texts, tool: str) -> Change:
    """Takes the players and prizes of a scenario that was saved in one tool to another."""
    from pyapp.forms.carried import TOURNAMENT, Standings
    from pyapp.forms.players import HERO, STACKS, read_players, with_viewpoint
    from pyapp.forms.tournament import read_tournament

    fields = (STACKS, HERO, *TOURNAMENT.all)
    typed = {field.name: texts[field.name] for field in fields if field.name in texts}
    if others := texts.get("others"):
        typed[STACKS.name] = _joined(texts[STACKS.name], others)
    inputs = Inputs(fields, typed)
    players = with_viewpoint(finish(read_players(inputs)), inputs)
    names = players.labels.names
    tournament = finish(read_tournament(inputs, TOURNAMENT, players.stacks, names=names))
    target = load_tool(tool)
    takes_whole_field = target.field_named(STACKS.name) and not target.field_named("remaining")
    if tournament.unlisted and takes_whole_field:
        reason = say(
            "The saved tournament has {left:count} players left, but the stacks of only"
            " {listed:count}. This tool needs every stack.",
            left=len(names) + tournament.unlisted,
            listed=len(names),
        )
        raise InputError(reason)
    alive = players.stacks.nonzero()[0].tolist()
    if len(alive) < 2:
        raise InputError(say("Give at least two stacks, such as 5000 3000."), STACKS.name)
    first = players.hero if players.hero is not None and players.hero in alive else alive[0]
    second = next(player for player in alive if player != first)
    return carry_over(Carry(tool, Standings(players, tournament, typed, (first, second))))


def _joined(*texts: str) -> str:
    """Several lists of stacks as one."""
    from pyapp.reading.lists.readers import read_stacks
    from pyapp.reading.lists.writing import stacks_text

    lists = [finish(read_stacks(text, [])) for text in texts]
    names = [name for found in lists for name in found.names]
    return stacks_text([stack for found in lists for stack in found.values.tolist()], names)
