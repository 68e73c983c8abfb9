"""Learns `pyapp/games/preflop/flop_model.bin` from our own flop solves. See `__main__.py`."""
