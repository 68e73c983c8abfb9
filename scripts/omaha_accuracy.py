"""Omaha's `ev_error` against the spread over seeds, and its quick game against the full one.

python -m scripts.omaha_accuracy    takes about three minutes
"""

import numpy as np

import pyapp

SEEDS = 20
ACES = {"board": "9c6c2d", "oop": "AAxx", "pot": "100", "stack": "350", "ip_bets": "100%"}
SPREADS = [
    ACES | {"ip": "any", "oop_bets": "50%,100%"},
    ACES | {"board": "Td9d6c", "ip": "30%", "oop_bets": "100%", "samples": "400"},
    ACES | {"board": "Ks9h5d2c7s", "oop": "15% plo5", "ip": "40%", "oop_bets": "100%"},
]
SMALL = ACES | {"ip": "30%", "oop_bets": "100%", "oop_raises": "none", "ip_raises": "none"}
SMALL |= {"samples": "48", "accuracy": "0.5%"}


def main() -> None:
    for fields in SPREADS:
        results = [pyapp.run("postflop", **fields, seed=str(seed)) for seed in range(SEEDS)]
        evs, errors = zip(*((own["ev"][0], own["ev_error"]) for own in results), strict=True)
        print(
            f"{fields['oop']} v {fields['ip']} on {fields['board']}: EV {np.mean(evs):.2f}, "
            f"ev_error {np.mean(errors):.2f}, spread {np.std(evs, ddof=1):.2f}",
            flush=True,
        )
    for board in ("9c6c2d", "Td9d6c"):
        quick, full = (
            pyapp.run("postflop", **SMALL | {"board": board, "detail": detail})["ev"][0]
            for detail in ("quick", "full")
        )
        print(f"{board}: quick {quick:.2f}, full {full:.2f}", flush=True)


if __name__ == "__main__":
    main()
