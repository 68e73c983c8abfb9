"""Each tool's opening example, solved and drawn by the code that the page runs."""

import json
from functools import partial

from pyapp.app.session import Session
from pyapp.bundle.archives import Files
from pyapp.bundle.cache import cached_product, digest
from pyapp.bundle.programs import BuildError
from pyapp.core.tool import load_tool, tool_names
from pyapp.words import LANGUAGES


def openings(own: Files, is_draft: bool) -> Files:
    """A view for each tool and language, or in a draft `null`. `own` is the package's files."""
    sources = digest(*map(str.encode, own), *own.values()).encode()
    files = {}
    for name in tool_names():
        key = digest(b"openings", name.encode(), sources)
        views = {} if is_draft else json.loads(cached_product(key, partial(_views, name)))
        for language in LANGUAGES:
            text = json.dumps(views.get(language), ensure_ascii=False, separators=(",", ":"))
            files[f"openings/{name}.{language}.json"] = text.encode()
    return files


def _views(name: str) -> bytes:
    example, session = load_tool(name).examples[0], Session()
    scenario = {"tool": name, "fields": dict(example.fields), "focus": dict(example.focus)}
    views = {}
    for language in LANGUAGES:
        show = json.dumps({"type": "show", "id": 0, "language": language, **scenario})
        if json.loads(session.answer(show))["state"] == "working":
            while session.is_working():
                session.step()
        update = json.loads(session.answer(show))
        if update["state"] == "error":
            raise BuildError(f"The first example of {name} is refused: {update['error']}")
        views[language] = update.get("view")
    return json.dumps(views).encode()
