"""The `hedgerow` command."""

from __future__ import annotations

import argparse
import io
import json
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from hedgerow.identify import Graph, InputError, ask, limits, parse_graph
from hedgerow.identify.explain.reasons import POSITIVITY, reason
from hedgerow.identify.notation import TEXT
from hedgerow.identify.wording import listed

# Browser storage belongs to one port, so a changing port would hide the user's drawings.
DEFAULT_PORT = 8050
_GRAPH_HELP = "a graph file, - for standard input, or the text itself, as in 'dag { X -> Y }'"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="hedgerow", description="Causal graphs, and what data can answer. Alone, opens the editor.")
    parser.add_argument("--version", action="version", version=version("hedgerow"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="start the editor")
    serve.add_argument("graph", nargs="?", metavar="GRAPH", help=_GRAPH_HELP)
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    serve.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.set_defaults(run=_serve)

    question = commands.add_parser("ask", help="answer one question")
    question.add_argument("graph", metavar="GRAPH", help=_GRAPH_HELP)
    question.add_argument(
        "query", nargs="?", metavar="QUERY", help="default: the effect of the exposure on the outcome"
    )
    question.add_argument("--json", action="store_true", help="print only JSON")
    question.set_defaults(run=_ask)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0].startswith(("--host", "--port", "--no-browser")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        options = _parser().parse_args(words)
        options.run(options)
    except InputError as error:
        print("hedgerow:", *str(error).splitlines(), file=sys.stderr)
        return 2
    return 0


def _read_graph(source: str) -> Graph:
    if any(sign in source for sign in ("{", "->", "<-")):
        return parse_graph(source)
    try:
        with Path(source).open(encoding="utf-8") if source != "-" else open(0, encoding="utf-8", closefd=False) as file:
            return parse_graph(file.read(limits.GRAPH_CHARACTERS + 1))
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{source} is not UTF-8 text. Save it as UTF-8.") from None


def _ask(options: argparse.Namespace) -> None:
    answer = ask(_read_graph(options.graph), options.query)
    if options.json:
        print(json.dumps(answer.to_dict(), ensure_ascii=False))
        return
    question, formula = TEXT.question(answer.question), answer.formula
    print(f"Identifiable: {question} = {formula}" if formula else f"Not identifiable: {question}")
    if formula and formula.arbitrary:
        print(f"This holds for any value of {listed(formula.arbitrary)}.")
    print(reason(answer))
    for criterion in answer.checklist:
        print(f"  {'holds' if criterion.holds else 'fails'}  {criterion.title}: {criterion.reason}")
    if formula:
        print(POSITIVITY)


def _serve(options: argparse.Namespace) -> None:
    from hedgerow.app import serve  # Dash is slow to import, and the other commands do without it.

    graph = _read_graph(options.graph) if options.graph else None
    title = Path(options.graph).stem if graph and "{" not in options.graph else "From the command line"
    serve(options.host, options.port, graph, title, open_browser=not options.no_browser)
