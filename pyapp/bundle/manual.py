"""The manual as plain pages of the site, made from docs/*.md. They need no script."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pyapp.bundle.archives import Files

HERE = Path(__file__).parent
DOCS = HERE / "docs" if (HERE / "docs").exists() else HERE.parents[1] / "docs"

FOR_DEVELOPERS = ("methods", "hosting", "architecture", "views", "state", "benchmarks")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    markdown: str


def manual_pages(tools: Sequence[str]) -> list[Page]:
    """The tools' pages in the tools' order, then the general ones, then those for developers."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(DOCS.glob("*.md"))}
    names = [*tools, *(name for name in texts if name not in FOR_DEVELOPERS), *FOR_DEVELOPERS]
    return [
        Page(name, texts[name].partition("\n")[0].lstrip("# ").replace("`", ""), texts[name])
        for name in dict.fromkeys(names)
        if name in texts
    ]


def manual_files(pages: Sequence[Page], tools: Sequence[str], template: str) -> Files:
    """Each page, a list of them as `index.html`, and the pictures that they show."""
    listing = "".join(f"- [{page.title}]({page.name}.md)\n" for page in pages)
    names = {f"{page.name}.md": f"{page.name}.html" for page in pages}
    files: Files = {}
    for page in [Page("index", "Manual", f"# Manual\n\n{listing}"), *pages]:
        opener = f'<a class="opener" href="../#/{page.name}">Open this tool</a>'
        files[f"{page.name}.html"] = (
            Template(template)
            .substitute(
                title=escape(page.title),
                opener=opener if page.name in tools else "",
                contents=_contents(pages, page),
                text=_html(page.markdown, names),
            )
            .encode()
        )
        for picture in re.findall(r"!\[[^]]*]\(([\w-]+\.\w+)\)", page.markdown):
            files[picture] = (DOCS / picture).read_bytes()
    return files


def _contents(pages: Sequence[Page], current: Page) -> str:
    mark = {current.name: ' aria-current="page"'}
    return "".join(
        f'<a href="{page.name}.html"{mark.get(page.name, "")}>'
        f"{escape(page.title.partition(':')[0])}</a>"
        for page in pages
    )


def _html(markdown: str, names: Mapping[str, str]) -> str:
    tokens = MARKDOWN.parse(markdown)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            # The same anchors as GitHub's, which the pages' links are written for.
            token.attrs["id"] = re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-")
        for child in following.children or []:
            if child.type == "link_open":
                _relink(child, names)
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    # What scrolls sideways must be reachable by keyboard.
    return html.replace("<table>", '<table tabindex="0">').replace("<pre>", '<pre tabindex="0">')


def _relink(link: Token, names: Mapping[str, str]) -> None:
    """A link to a file of the repository that the site lacks becomes plain text."""
    path, mark, anchor = str(link.attrs["href"]).partition("#")
    if path in names:
        link.attrs["href"] = names[path] + mark + anchor
    elif path and "://" not in path:
        del link.attrs["href"]
