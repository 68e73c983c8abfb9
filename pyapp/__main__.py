"""The command: `stackwise TOOL field=text …`, `stackwise LINK`, `serve` and `build`."""

import argparse
import io
import json
import os
import sys
import textwrap
import time
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

# Before numpy loads. The processes would fight over the cores, and round sums differently.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pyapp.app.executors import cluster, processes, served
from pyapp.app.files import files_at, text_of
from pyapp.app.job import Job
from pyapp.app.links import read_link
from pyapp.core.errors import InputError, blaming
from pyapp.core.fields import Notes
from pyapp.core.progress import Progress, Work
from pyapp.core.requests import Request
from pyapp.core.tool import Tool, all_tools, load_tool
from pyapp.steps import finish, relayed
from pyapp.view.blocks import Explanation
from pyapp.view.terminal import as_text
from pyapp.words import LANGUAGES, render, say

REFUSED = 2
INTERRUPTED = 130
MOST_JOBS = 61 if sys.platform == "win32" else 1024
LONGEST_EXAMPLE = 500
"""The help shows a longer text as a file."""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if arguments and arguments[0] in ("serve", "build"):
        from pyapp.bundle.command import main as bundle

        return bundle(arguments)
    options = _parser().parse_intermixed_args(arguments)
    try:
        if options.help or not options.tool:
            print(
                _tool_help(options.tool, options.language)
                if options.tool
                else _help(options.language)
            )
        else:
            print(_answer(options), flush=True)
    except InputError as error:
        if options.json:
            print(json.dumps({"error": {"field": error.field, "message": error.message}}))
        else:
            reason = render(error.reason, options.language)
            print(f"{render(error.field)}: {reason}", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`: nothing must be left to flush.
        sys.stdout = io.StringIO()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("stackwise", add_help=False)
    parser.add_argument("tool", nargs="?", help="a tool's name, or a link copied from the page")
    parser.add_argument("fields", nargs="*", metavar="field=text", help="field=@path reads a file")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--language", choices=LANGUAGES, default="en", help="of the readable output"
    )
    parser.add_argument("--encoding", help="of the files, if the guess is wrong: cp932, say")
    sharing = parser.add_mutually_exclusive_group()
    sharing.add_argument(
        "--jobs", metavar="N", help="processes for many parts (default: the cores)"
    )
    sharing.add_argument("--scheduler", metavar="ADDRESS", help="use a Dask cluster for them")
    parser.add_argument("--keep-in", type=Path, metavar="DIR", help="keep solutions for next time")
    parser.add_argument("-h", "--help", action="store_true", help="show this, or a tool's fields")
    return parser


def _help(language: str) -> str:
    tools = [f"  {name:12}{render(tool.question, language)}" for name, tool in all_tools().items()]
    site = ["  serve       serve the site on this computer", "  build DIR   write the site to DIR"]
    return "\n".join([_parser().format_help(), "tools:", *tools, "", "the site:", *site])


def _tool_help(name: str, language: str) -> str:
    tool = load_tool(name)
    lines = [
        f"usage: stackwise {name} field=text … [--json]",
        "",
        render(tool.question, language),
        "",
    ]
    for field in tool.fields:
        choices = f" [{' | '.join(field.choices)}]" if field.choices else ""
        default = f" (default: {field.default})" if field.default else ""
        text = render(field.help, language) + choices + default
        lines += textwrap.wrap(
            text, 96, initial_indent=f"  {field.name:13}", subsequent_indent=" " * 15
        )
    example = " ".join(
        f"{name}=@{name}.txt" if len(text) > LONGEST_EXAMPLE else f'{name}="{text}"'
        for name, text in tool.examples[0].fields.items()
    )
    return "\n".join([*lines, "", f"example: stackwise {name} {example}"])


def _answer(options: argparse.Namespace) -> str:
    is_link = any(mark in options.tool for mark in "#/")
    noted: Notes = []
    name, texts = read_link(options.tool, noted) if is_link else (options.tool, {})
    for doubt in noted:
        print(f"link: {render(doubt, options.language)}", file=sys.stderr)
    tool = load_tool(name)
    texts |= dict(_field(tool, argument, options.encoding, noted) for argument in options.fields)
    job = Job(name, texts)
    job.inputs.notes += noted
    with _executor(options) as executor:
        explore = not (options.json or tool.explores_at_length)
        work = served(job.work(explore), executor, options.keep_in)
        solution = finish(_with_progress(work, options.language) if sys.stderr.isatty() else work)
    if options.json:
        return json.dumps(job.result(solution), allow_nan=False)
    notes = [Explanation(say("Notes"), job.inputs.notes)] if job.inputs.notes else []
    return as_text([*job.tool.view(job.adjusted(solution), {}), *notes], options.language)


def _executor(options: argparse.Namespace) -> AbstractContextManager[Executor | None]:
    if options.scheduler:
        return cluster(options.scheduler)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    jobs = options.jobs or str(min(cores, MOST_JOBS))
    if jobs not in map(str, range(1, MOST_JOBS + 1)):
        raise InputError(say("Give 1 to {most:count} processes.", most=MOST_JOBS), "jobs")
    return processes(int(jobs)) if jobs != "1" else nullcontext()


def _field(tool: Tool[Any], argument: str, encoding: str | None, notes: Notes) -> tuple[str, str]:
    name, equals, text = argument.partition("=")
    if not equals:
        raise InputError(say("Write each field as name=text, with quotes round any spaces."), name)
    if not text.startswith("@"):
        return name, text
    field = tool.field_named(name)
    with blaming(name):
        return name, text_of(field, files_at(Path(text[1:]).expanduser(), field), encoding, notes)


def _with_progress(work: Work[Any, Any], language: str) -> Work[Any, Any]:
    shown, line = time.monotonic(), ""

    def show(progress: Progress[Any] | Request) -> Progress[Any] | Request:
        nonlocal shown, line
        if isinstance(progress, Progress) and time.monotonic() - shown > 0.2:
            shown = time.monotonic()
            line = f"{render(progress.label, language)} {progress.fraction:.0%}"
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
        return progress

    try:
        return (yield from relayed(work, show))
    finally:
        if line:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main())
