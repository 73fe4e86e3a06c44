"""Read the command line and run one command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

from lecturelib.launch.errors import CourseError

# Each command is a module with `add_arguments(parser)` and `run(args)`.
SERVERS = {"lab": "lecturelib.launch.lab", "present": "lecturelib.launch.slides.present"}
TOOLS = {
    "rerun": "lecturetools.rerun",
    "release": "lecturetools.release",
    "publish": "lecturetools.publish",
    "slides": "lecturetools.slides",
    "grade": "lecturetools.grading.command",
}


def build_parser(commands: dict[str, str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lecturelib", description="The clustering course.")
    parser.add_argument("--version", action="version", version=version("lecturelib"))
    parsers = parser.add_subparsers(dest="command", required=True)
    for name, path in commands.items():
        module = import_module(path)
        summary = (module.__doc__ or "").partition("\n")[0]
        command = parsers.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    commands = SERVERS | TOOLS if find_spec("lecturetools") else SERVERS
    name = words[0] if words else ""
    if name in commands:
        commands = {name: commands[name]}  # The other commands need not be loaded.
    elif name in TOOLS:
        sys.exit(f"lecturelib {name} is for instructors, and is not in the student edition.")
    wants_help = "-h" in words or "--help" in words
    if name in SERVERS and not wants_help:
        # argparse does not know Jupyter's options, so "--" makes them pass as plain words.
        words = [name, "--", *words[1:]]
    return build_parser(commands).parse_args(words)


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command, and report a problem that its user can mend without a traceback."""
    args = parse(list(sys.argv[1:] if argv is None else argv))
    try:
        args.run(args)
    except (CourseError, OSError) as error:
        print(f"lecturelib {args.command}: {error}", file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
