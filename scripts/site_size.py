"""What a visitor downloads, if the host compresses. A test holds both figures to their budgets."""

import json
import zlib
from pathlib import Path

BUDGET_BEFORE = 10_000_000
BUDGET_AFTER = 4_000_000
BUDGET_OF_CHARTS = 3_000_000


def download_sizes(site: Path) -> tuple[int, int]:
    """Bytes before Python's first result in the heaviest tool, and bytes of all the rest.

    The first figure counts the chart library, the largest opening example, and every data file,
    since an opening example may need one. Charts, and libraries that load on demand, count in the
    second.
    """
    sizes = {
        path.relative_to(site).as_posix(): len(zlib.compress(path.read_bytes()))
        for path in site.rglob("*")
        if path.is_file()
    }
    on_demand = json.loads(next(site.rglob("runtime.json")).read_bytes())["onDemand"]
    libraries = [file["path"] for name, file in on_demand.items() if "/" not in name]
    other_openings = sorted((path for path in sizes if "/openings/" in path), key=sizes.__getitem__)
    manual = [path for path in sizes if path.startswith("manual/")]
    charts = [path for path in sizes if path.endswith(".chart")]
    after = sum(sizes[path] for path in [*libraries, *charts, *other_openings[:-1], *manual])
    return sum(sizes.values()) - after, after
