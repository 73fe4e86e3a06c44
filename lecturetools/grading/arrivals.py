"""Add a delivery of files to those that the folder keeps.

A file that has been seen before is not news, whatever its date. A new notebook replaces the
same student's earlier one of that name, which is kept so that it is known if it comes again.
If the site itself says that the student handed that one in again, a person must choose.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from lecturetools.grading.files import File, Work
from lecturetools.grading.roster import CANVAS_FILE, MOODLE_FILE, SUBMITTED, identity
from lecturetools.grading.running.ids import ID_LINE
from lecturetools.grading.storage import digest


def admit(kept: Sequence[Work], delivery: Sequence[Work]) -> list[Work]:
    """All the files, each once."""
    delivered_names = {work.file.name for work in delivery}
    kept = _with_returns(kept, delivery, delivered_names)
    earlier, fresh = _sort_out(kept, delivery, delivered_names)
    with_the_class = len(fresh) < len(delivery)
    works = list(earlier)
    for new in fresh:
        if not _known(new, works, delivered_names):  # It may have come twice.
            replaced = [old for old in earlier if _replaces(new, old, with_the_class)]
            works.append(replace(new, file=_arrived(new, replaced, works)))
    return sorted(works, key=lambda work: (work.file.name, work.file.key))


def _with_returns(
    kept: Sequence[Work], delivery: Sequence[Work], delivered_names: set[str]
) -> list[Work]:
    """The kept files, where each that a student has gone back to is a candidate again."""
    repeated = {_known(new, kept, delivered_names): new for new in delivery}
    has_another = {work.author for work in kept if work.runnable and work not in repeated}
    returned = set()
    for known, new in repeated.items():
        if known and known.author in has_another and _is_new_submission(new, known, kept):
            returned.add(known.file.key)
    return [_after_returns(work, returned) for work in kept]


def _after_returns(work: Work, returned: set[str]) -> Work:
    replaces = tuple(key for key in work.file.replaces if key not in returned)
    returns = work.file.returns + (work.file.key in returned)
    return replace(work, file=replace(work.file, replaces=replaces, returns=returns))


def _is_new_submission(new: Work, known: Work, kept: Sequence[Work]) -> bool:
    """A download that follows a mended file holds the original too, but under an old receipt."""
    own = [each for each in kept if each.author == known.author]
    seen = {receipt for each in own for receipt in each.file.receipts}
    return bool(known.runnable and known.file.receipts) and not seen.issuperset(_receipts(new))


def _receipts(new: Work) -> tuple[str, ...]:
    """Moodle's sheet gives the time of a submission, and Canvas numbers each uploaded file."""
    if new.owner is None or new.file.given_to:
        return ()
    if MOODLE_FILE.search(new.file.name):
        return (new.owner.row.get(SUBMITTED, ""),)
    return (_own_name(new.file.name),)


def _sort_out(
    kept: Sequence[Work], delivery: Sequence[Work], delivered_names: set[str]
) -> tuple[list[Work], list[Work]]:
    """The kept files, with any new names, and the delivered files that are news."""
    works = list(kept)
    fresh = []
    for new in delivery:
        known = _known(new, works, delivered_names)
        if known is None:
            fresh.append(new)
        elif new.file.given_to and new.sender != known.sender:
            works.remove(known)  # It arrives again, for the student whom --student names.
            fresh.append(new)
        else:
            works[works.index(known)] = _seen_again(known, new)
    return works, fresh


def _known(new: Work, works: Sequence[Work], delivered_names: set[str]) -> Work | None:
    """The kept file that this one repeats."""
    alike = [old for old in works if _has_same_content(new, old)]
    same_name = (old for old in alike if _has_same_name(new, old))
    renamed = (old for old in alike if _is_renamed(new, old, delivered_names))
    return next(same_name, None) or next(renamed, None)


def _has_same_content(new: Work, old: Work) -> bool:
    if old.fingerprint:
        return new.fingerprint == old.fingerprint
    # Format 2 kept no checksum of a file that is no notebook.
    return new.placed is None and _has_same_name(new, old)


def _has_same_name(new: Work, old: Work) -> bool:
    return _own_name(new.file.name) in map(_own_name, old.file.names)


def _own_name(name: str) -> str:
    """A site's name from the student's number on. The rest differs between downloads."""
    moodle = MOODLE_FILE.search(name)
    if moodle:
        return f"_{moodle[1]}_{name[moodle.end() :]}"
    return name.rpartition("/")[2] if _is_from_canvas(name) else name


def _is_from_canvas(name: str) -> bool:
    return bool(CANVAS_FILE.search(name.rpartition("/")[2]))


def _is_renamed(new: Work, old: Work, delivered_names: set[str]) -> bool:
    if new.sender:
        return new.sender == old.sender
    # Without a site's word, two equal files side by side may be from two students.
    return bool(new.student_id) and delivered_names.isdisjoint(old.file.names)


def _seen_again(known: Work, new: Work) -> Work:
    names = known.file.names
    if new.file.name not in names:
        names += (new.file.name,)
    content = known.file.content if known.fingerprint else new.file.content
    receipts = tuple(dict.fromkeys(known.file.receipts + _receipts(new)))
    file = replace(known.file, names=names, content=content, receipts=receipts)
    return replace(known, file=file, fingerprint=new.fingerprint)


def _replaces(new: Work, old: Work, with_the_class: bool) -> bool:
    """Many students keep the handout's name, so a name alone does not tell whose a file is."""
    if new.refusal:
        return False
    if new.author == old.author:
        return _mends(new, old) or (_has_same_name(new, old) and old.file.has_history)
    may_be_in_its_place = _has_same_name(new, old) and not old.sender
    if may_be_in_its_place and (with_the_class or not old.student_id):
        return old.placed is None or _text_without_ids(new) == _text_without_ids(old)
    return False


def _mends(new: Work, old: Work) -> bool:
    """Whether it follows a notebook that could not be run. A download may be older than a mail."""
    may_be_older = old.file.given_to and not new.file.given_to
    return bool(old.refusal) and not old.is_attachment and not may_be_older


def _text_without_ids(work: Work) -> list[str]:
    cells = work.placed.cells if work.placed else ()
    return [ID_LINE.sub("", cell.source) for cell in cells]


def _arrived(new: Work, replaced: Sequence[Work], others: Sequence[Work]) -> File:
    readable = re.sub(r"[^A-Za-z0-9]+", "_", f"{new.file.name} {new.student_id}")[:80]
    keys = {key for old in replaced for key in (old.file.key, *old.file.replaces)}
    return replace(
        new.file,
        key=f"{readable}-{digest(new.file.name, new.fingerprint, new.file.given_to)}",
        receipts=_receipts(new),
        marked_as=_marked_as(new, replaced, others),
        replaces=tuple(sorted(keys)),
    )


def _marked_as(new: Work, replaced: Sequence[Work], others: Sequence[Work]) -> str:
    """A student's files share their marks. Two students who typed one id do not."""
    own = [*replaced, *(work for work in others if work.author == new.author)]
    inherited = next(filter(None, map(marked_as, own)), "")
    if inherited or not new.student_id:
        return inherited
    taken = {marked_as(work) for work in others if work.sender}
    typed = identity(new.student_id)
    return f"{typed} {new.sender}".strip() if typed in taken else typed


def marked_as(work: Work) -> str:
    return identity(work.file.marked_as or work.student_id)
