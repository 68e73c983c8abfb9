"""Comparing typed keywords."""

import unicodedata


def fold(text: str) -> str:
    """A keyword as it is compared: `Monte Carlo` and `ｍｏｎｔｅｃａｒｌｏ` are `montecarlo`."""
    return "".join(unicodedata.normalize("NFKC", text).lower().replace("-", " ").split())
