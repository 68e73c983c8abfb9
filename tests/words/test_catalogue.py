import ast
import json
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from pyapp.words import catalogue

ROOT = Path(__file__).parents[2]
SOURCES = sorted([*ROOT.glob("pyapp/**/*.py"), *ROOT.glob("web/**/*.js"), *ROOT.glob("web/*.html")])


def templates_in(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        return [json.loads(text) for text in re.findall(r'\bsay\(\s*("(?:[^"\\]|\\.)*")', source)]
    if path.suffix == ".html":
        return [" ".join(text.split()) for text in re.findall(r"data-say[^>]*>([^<]+)<", source)]
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    return [
        ast.literal_eval(call.args[0]) for call in calls if getattr(call.func, "id", "") == "say"
    ]


def has_words(template):
    parts = Formatter().parse(template)
    return any(
        re.search("[A-Za-z]{2}", text) or "|" in (style or "") for text, _, style, _ in parts
    )


def placeholders(template):
    parts = Formatter().parse(template)
    return {(name, style) for _, name, style, _ in parts if name and "|" not in style}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_message_is_translated(path):
    japanese = catalogue("ja")
    templates = templates_in(path)
    assert [text for text in templates if has_words(text) and text not in japanese] == []
    for template in templates:
        assert placeholders(japanese.get(template, template)) == placeholders(template), template


def test_every_translation_is_used():
    used = {template for path in SOURCES for template in templates_in(path)}
    assert set(catalogue("ja")) - used == set()


def test_every_message_is_translated_once():
    files = ROOT.glob("pyapp/words/ja/*.json")
    counts = Counter(key for file in files for key in json.loads(file.read_bytes()))
    assert [key for key, count in counts.items() if count > 1] == []
