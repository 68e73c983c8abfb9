"""Carry-over: one tool's typed value becomes another tool's field texts."""

from dataclasses import replace

from pyapp.core.tool import Carry, Change, load_tool


def carry_over(carry: Carry) -> Change:
    receive = load_tool(carry.tool).receive
    if receive is None:
        raise TypeError(f"The tool {carry.tool} declares no `receive`.")
    return replace(receive(carry.value), tool=carry.tool)
