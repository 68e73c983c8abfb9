"""A chart's file, which `web/charts/file.js` reads too.

It is one zlib stream: a line of JSON, then rows of a byte for each of the 169 hands.

    strategy    for each decision of the tree, each action but the first, in percent
    losses      for each spot, what folding and each other action lose against the best,
                as places in the JSON's `losses`
    grades      for each spot, each action's `Grade`

A spot is a decision that the chart shows. The JSON says where its rows are. Rows of losses are
much alike, so each is stored as its difference from an earlier one, which `bases` names.
"""

import json
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyapp.cards.preflop import HANDS
from pyapp.games.preflop import Tree

Rows = NDArray[np.uint8]
Header = dict[str, Any]

SUFFIX = ".chart"


def path_of(format: str, depth: int) -> str:
    """Inside `pyapp`."""
    return f"games/charts/data/{format}-{depth}{SUFFIX}"


def fingerprint(tree: Tree) -> str:
    """It changes with any action of the tree."""
    names = "\n".join(node.name for node in tree.nodes)
    return f"{zlib.crc32(names.encode()):08x}"


def packed(header: Header, rows: Rows) -> bytes:
    first, last = header["spots"][0]["losses"], header["spots"][0]["grades"]
    stored, losses, bases = rows.copy(), rows[first:last].astype(np.int16), []
    bits = np.log1p(np.arange(256))
    for row in range(1, len(losses)):
        bases.append(int(bits[np.abs(losses[:row] - losses[row])].sum(axis=1).argmin()))
        stored[first + row] -= rows[first + bases[-1]]
    line = json.dumps(header | {"bases": bases}, separators=(",", ":")).encode()
    parts = [line + b"\n", *(part.tobytes() for part in np.split(stored, [first, last]))]
    # A block for each part gives each its own codes.
    stream = zlib.compressobj(zlib.Z_BEST_COMPRESSION, strategy=zlib.Z_FILTERED)
    blocks = [stream.compress(part) + stream.flush(zlib.Z_BLOCK) for part in parts]
    return b"".join([*blocks, stream.flush()])


def unpacked(data: bytes) -> tuple[Header, Rows]:
    line, _, stored = zlib.decompress(data).partition(b"\n")
    header, rows = json.loads(line), np.frombuffer(stored, np.uint8).reshape(-1, HANDS).copy()
    losses = rows[header["spots"][0]["losses"] :]
    for row, base in enumerate(header.pop("bases"), 1):
        losses[row] += losses[base]
    return header, rows
