"""Downloads in the shape of Moodle's and Canvas's, and uploads read by those sites' rules."""

import csv
import io
import re
import zipfile

import nbformat

from tests.grading.running import zipped

DATE = "Wednesday, 30 December 2026, 11:30 AM"


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return ("\ufeff" + text.getvalue()).encode()


class Site:
    """Student n has the id s00n, and the site's number 100 + n."""

    def __init__(self, size, late=(), drafts=(), absent=(), maximum=100):
        self.size, self.late, self.drafts, self.absent = size, late, drafts, absent
        self.maximum = maximum
        self.day = 0  # Of the latest submissions.
        self.marks = {}  # What the site shows.
        self.held = set()  # Locked in Moodle, or excused in Canvas.

    def name(self, n):
        return {0: "Zoé O'Exämple", 1: "Five_100_B", 2: "=Same", 3: "=Same"}.get(n, f"No {n}")

    def download(self, root, files, name="class.zip"):
        """`files` holds (student, file name, content). Returns the options for `grade`."""
        (root / name).write_bytes(zipped({self.path(n, file): data for n, file, data in files}))
        (root / "sheet.csv").write_bytes(self.sheet())
        return "--roster", root / "sheet.csv"

    def uploaded(self, root):
        text = (root / "out/upload/marks.csv").read_text(encoding="utf-8")
        with zipfile.ZipFile(root / "out/upload/feedback.zip") as archive:
            files = {name: archive.read(name).decode() for name in archive.namelist()}
        return self.read_marks(text), dict(self.read_page(*each) for each in files.items())


class Moodle(Site):
    def path(self, n, file):
        name = self.name(n).replace("_", " ").replace("'", "")
        return f"{name}_{100 + n}_assignsubmission_file{'/_'[n % 2]}{file}"

    def sheet(self, extra=()):
        header = ["Identifier", "Full name", "ID number", "Status", *extra, "Grade"]
        header += ["Maximum Grade", "Last modified (grade)", "Feedback comments"]
        header += ["Grade can be changed", "Last modified (submission)"]
        statuses = dict.fromkeys(self.late, "Submitted for grading - 1 day 2 hours late")
        statuses |= dict.fromkeys(self.drafts, "Draft (not submitted)")
        statuses |= dict.fromkeys(self.absent, "No submission - Assignment is overdue by: 1 day")
        rows = [
            [f"Participant {100 + n}", self.name(n), f"s{n:03}"]
            + [statuses.get(n, "Submitted for grading"), *extra, self.marks.get(n, "")]
            + [f"{self.maximum}.00", DATE if n % 2 else "-", "An earlier comment"]
            + ["No" if n in self.held else "Yes", f"Day {self.day}"]
            for n in range(self.size)
        ]
        return table([header, *rows])

    def read_marks(self, text):
        header, *rows = csv.reader(io.StringIO(text))
        assert header == ["Identifier", "Grade", "Last modified (grade)"]  # No comment is erased.
        marks = {}
        for identifier, mark, date in rows:
            n = int(identifier.removeprefix("Participant ")) - 100
            assert date == (DATE if n % 2 else "-") and re.fullmatch(r"\d+(\.\d+)?", mark)
            assert float(mark) <= self.maximum and n not in marks
            marks[n] = float(mark)
        return marks

    def read_page(self, name, text):
        assert not re.search(r"(src|href)=", text)  # It must stand alone.
        return int(re.fullmatch(r"[^_]*_(\d+)_assignsubmission_file/.+\.html", name)[1]) - 100, text


class Canvas(Site):
    separator, decimal, titles = ",", ".", ["Homework 1: Entropy (71)", "Homework 10 (72)"]

    def path(self, n, file):
        name = re.sub(r"\W", "", self.name(n)).lower()
        attachment = 9000 + n + 100_000 * self.day + len(file) * 200
        return f"{name}{'_LATE' * (n in self.late)}_{100 + n}_{attachment}_{file}"

    def sheet(self):
        most = f"{self.maximum}{self.decimal}00"
        rows = [["Student", "ID", "SIS User ID", "Section", *self.titles, "Current Score"]]
        rows += [["", "", "", "", "Manual Posting", "", ""]]
        rows += [["    Points Possible", "", "", "", most, "7", "(read only)"]]
        for n in range(self.size):
            mark = "EX" if n in self.held else self.marks.get(n, "")
            rows += [[self.name(n), 100 + n, f"s{n:03}", "A", mark, "5", ""]]
        return table([*rows, ["Student, Test", 9, "", "A", "", "", ""]], delimiter=self.separator)

    def read_marks(self, text):
        header, *rows = csv.reader(io.StringIO(text), delimiter=self.separator)
        assert header == ["Student", "ID", "Section", self.titles[0]]  # No other mark is erased.
        assert all(re.fullmatch(rf"\d+([{self.decimal}]\d+)?", row[3]) for row in rows)
        assert not any(row[0].startswith("=") for row in rows)
        return {int(row[1]) - 100: float(row[3].replace(",", ".")) for row in rows}

    def read_page(self, name, text):
        user, attachment, *_ = (int(part) for part in name.split("_") if part.isdigit())
        file = name.split(f"_{attachment}_")[1]
        assert self.path(user - 100, file).endswith(f"_{user}_{attachment}_{file}")
        notebook = nbformat.reads(text, 4)
        nbformat.validate(notebook)
        return user - 100, "\n".join(cell.source for cell in notebook.cells)


class GermanCanvas(Canvas):
    separator, decimal = ";", ","
