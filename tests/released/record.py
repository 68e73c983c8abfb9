"""Record what a release does: `python -m tests.released.record NAME`, on that release's commit.

A record is never written again. test_released.py holds every later version to it.
"""

import base64
import json
import random
import sys
import zlib
from itertools import islice
from pathlib import Path
from urllib.parse import urlencode

import pyapp
from pyapp.core.tool import all_tools
from tests.matching import all_cases, fields_of
from tests.reading.test_manual import EXAMPLES

KEPT = 24
"""Of a long list or table, this many entries are recorded, and its length."""


def thinned(value):
    if isinstance(value, dict):
        kept = KEPT if len(value) < 100 else 2
        return {key: thinned(item) for key, item in islice(value.items(), kept)}
    if isinstance(value, list):
        items = {str(index): thinned(item) for index, item in enumerate(value[:KEPT])}
        return {"$length": len(value), **items}
    return float(f"{value:.12g}") if isinstance(value, float) else value


def scenario(tool, texts, as_written=None):
    recorded = {"tool": tool, "fields": as_written or texts}
    try:
        result = pyapp.run(tool, **texts)
    except pyapp.InputError as error:
        return recorded | {"refuse": error.field}
    return recorded | {"result": {key: thinned(part) for key, part in result.items()}}


def packed_link():
    chips = random.Random(1)
    stacks = "\n".join(f"Player {n}: {chips.randint(1, 900) * 500}" for n in range(1, 151))
    fields = {"stacks": stacks, "payouts": "5000 3000 2000 1000"}
    packed = base64.urlsafe_b64encode(zlib.compress(urlencode(fields).encode())).rstrip(b"=")
    return {"link": f"#/icm?z={packed.decode()}", "tool": "icm", "fields": fields}


def record():
    tools = all_tools()
    examples = {
        f"example/{name}/{index}": scenario(name, dict(example.fields))
        for name, tool in tools.items()
        for index, example in enumerate(tool.examples)
    }
    cases = {
        f"case/{name}": scenario(case["tool"], fields_of(case), case["fields"])
        for name, case in all_cases().items()
    }
    draft = {"stacks": "Ann: 5200\n山田: 3100\nBo: 900", "payouts": "600 400", "reserve": "50"}
    return {
        "defaults": {
            name: {field.name: field.default for field in tool.fields}
            for name, tool in tools.items()
        },
        "scenarios": examples | cases,
        "input_forms": EXAMPLES,
        "packed_link": packed_link(),
        "storage": {
            "stackwise:1:/:draft:deal": json.dumps({"tool": "deal", "fields": draft, "focus": {}}),
        },
    }


if __name__ == "__main__":
    text = json.dumps(record(), ensure_ascii=False, separators=(",", ":"))
    Path(__file__).with_name(f"{sys.argv[1]}.json").write_text(text + "\n", encoding="utf-8")
