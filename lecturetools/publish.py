"""Write the student edition from the last commit: no solutions, hidden tests, notes or history."""

import argparse
from pathlib import Path

from lecturelib.launch import layout
from lecturelib.launch.choosing import choose
from lecturelib.launch.copying import Change, Record, read_files, recording, update_folder, write
from lecturelib.launch.errors import CourseError
from lecturetools import shipping
from lecturetools.choice import Choice, Request, remember, remembered, revised
from lecturetools.edition import ADDRESS_FILE, edition_files
from lecturetools.git import git, last_commit
from lecturetools.homework.data import mentions
from lecturetools.readme import with_new_lists
from lecturetools.repository import is_local, local_folder, public_address

RECORD = ".lecturelib-published.json"
OPTIONS = {
    "--lessons": "lessons to add: 00 01, 02-05, review, or all (default: every lesson)",
    "--homework": "homework to add: hw1 hw2, or all",
    "--remove": "lessons or homework to take back: 07 hw4, or all for all the homework",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR", help="a folder outside the checkout")
    where = "where DIR is pushed to, or a local folder for a rehearsal"
    parser.add_argument("--url", metavar="REPO", help=where)
    for option, text in OPTIONS.items():
        parser.add_argument(
            option, nargs="+", action="extend", default=[], metavar="NAME", help=text
        )
    parser.epilog = "The address and the choice of lessons and homework are remembered."


def run(args: argparse.Namespace) -> None:
    root = layout.CHECKOUT or Path.cwd()
    if not (root / "binder").is_dir() or not layout.lessons(root / "notebooks"):
        raise CourseError("Run this in the top folder of a checkout of the course.")
    folder = args.directory.expanduser().resolve()
    check_target(root, folder)
    address = choose_address(root, folder, args.url)
    request = Request(args.lessons, args.homework, args.remove)
    with last_commit(root) as tree, recording(folder / RECORD) as record:
        lessons = short_names(layout.reading(tree / "notebooks")) - set(shipping.ALWAYS)
        homework = shipping.homework(root)
        choice = revised(record, request, lessons, short_names(homework))
        had_every_lesson = bool(record.files) and remembered(record).is_everything

        reading = shipping.reading(tree, sorted(choice.lessons_out(lessons)))
        files = edition_files(tree, reading, choose(choice.homework, homework), address)
        check_data_is_committed(root, files)
        write_edition(folder, record, files)
        remember(record, choice)
        report_misnamed(tree / "notebooks")

    report_choice(choice, lessons)
    if request.lessons and had_every_lesson:
        print("--lessons only adds, and this edition had them all. Take some back: --remove 02-11")
    report_address(address)


def short_names(notebooks: list[Path]) -> set[str]:
    return {layout.short_name(path) for path in notebooks}


def check_target(root: Path, folder: Path) -> None:
    """Refuse a folder from which a push could carry solutions, or that is not the edition's own."""
    history = ["rev-list", "--all", "--full-history", "-1", "--", "instructor"]
    if folder.is_relative_to(root) or root.is_relative_to(folder):
        reason = "overlaps the checkout"
    elif Path.home().resolve().is_relative_to(folder):
        reason = "holds all your files"
    elif (folder / "instructor").exists():
        reason = "holds instructor/"
    elif (folder / ".git").exists() and git(folder, *history):
        reason = "has instructor/ in its git history"
    else:
        return
    raise CourseError(f"{folder} {reason}. Name a new folder, such as ../student-edition.")


def choose_address(root: Path, folder: Path, url: str | None) -> str | None:
    """Where students get the edition from: as --url says, or as it said last time."""
    if url is None:
        remembered = folder / ADDRESS_FILE
        if not remembered.exists():
            return None
        url = remembered.read_text(encoding="utf-8").strip()
        return url if is_local(url) else public_address(url)
    local = local_folder(url)
    if local == folder or (url.strip() and local.is_dir()):
        check_target(root, local)
        return local.as_uri()
    return public_address(url)


def check_data_is_committed(root: Path, files: dict[str, bytes]) -> None:
    """Refuse to hand out a notebook without a data file that it reads."""
    code = "\n".join(files[name].decode() for name in files if name.endswith(".ipynb"))
    for name in read_files(root / "notebooks/data"):
        path = f"notebooks/data/{name}"
        if path not in files and mentions(code, Path(name).name):
            raise CourseError(f"A notebook reads {path}, which is not committed. Commit it first.")


def write_edition(folder: Path, record: Record, files: dict[str, bytes]) -> None:
    """Write the files, remove those that were published and are not among them, and say so."""
    changes = update_folder(folder, record, dict.fromkeys(record.files) | files)
    print(f"The student edition is in {folder}")
    print(f"Files added: {len(changes[Change.ADDED])}, updated: {len(changes[Change.UPDATED])}")
    for name in changes[Change.REMOVED]:
        print(f"Removed {name}")
    for name in changes[Change.KEPT]:
        if name == "README.md":
            renew_lists(folder / name, files[name].decode(), changes[Change.REMOVED])
        else:
            print(f"Left {name} as it is, since someone has edited it. Students will get it so.")


def renew_lists(readme: Path, fresh: str, removed: list[str]) -> None:
    """Keep the lists growing in a README that holds the lecturer's own words."""
    edited = readme.read_bytes().decode(errors="surrogateescape")
    renewed = with_new_lists(edited, fresh, removed)
    if renewed.splitlines() != edited.splitlines():
        write(readme, renewed.encode(errors="surrogateescape"))
    print(
        "README.md has words of your own, so only its lists of notebooks are kept up to date. "
        "To get the rest too, with what course.toml says, delete it and publish again."
    )


def report_misnamed(notebooks: Path) -> None:
    for path in sorted(set(notebooks.glob("*.ipynb")) - set(layout.reading(notebooks))):
        print(f"{path.name} is left out. To be a lesson, it needs a name like 12_title.ipynb.")


def report_choice(choice: Choice, lessons: set[str]) -> None:
    out = choice.lessons_out(lessons)
    print("Lessons:", "all" if out == lessons else ", ".join(sorted(out)))
    print("Homework:", ", ".join(sorted(choice.homework)) or "none (choose with --homework)")


def report_address(address: str | None) -> None:
    if address is None:
        print("It has no launch links and cannot install itself on Colab. Give --url REPO.")
    elif is_local(address):
        print("Its address is a folder on this computer. Before you push it, give --url REPO.")
