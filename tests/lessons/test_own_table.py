"""The capstone's own cells, run on files as people save them, with the edits a student makes."""

import ast
import re
from contextlib import chdir
from functools import cache
from io import StringIO
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

import lecturelib as ll
from lecturelib.show import Picture
from lecturelib.show.lesson10 import draw, own_table
from tests.lessons.course import cells, run, tagged

pytestmark = pytest.mark.filterwarnings("error")

GROUPS = np.repeat([0, 1, 2], 4)
LENGTHS = [1.5, 1.25, 1.75, 1.5, 5.5, 5.25, 5.75, 5.5, 9.5, 9.25, 9.75, 9.5]
MASSES = [950, 1020, 990, 1010, 4234, 4100, 4350, 4200, 12345, 12000, 12500, 12250]
NUMBERS = np.column_stack([LENGTHS, MASSES])
KINDS = ["Adélie", "None", "big, old"]


def continental(number, form="g"):
    return format(number, form).translate(str.maketrans(".,", ",."))


def csv(sep=",", length=str, mass=str):
    rows = [["name", "length", "mass", "kind"]]
    for i, group in enumerate(GROUPS):
        rows.append([f"bird {i}", length(LENGTHS[i]), mass(MASSES[i]), KINDS[group]])
    return "".join(sep.join(f'"{c}"' if sep in c else c for c in row) + "\n" for row in rows)


def one_column(name, values):
    return "\n".join([name, *values]) + "\n"


@cache
def first_half():
    """The imports and functions that the second half takes from the first."""
    names = {}
    for cell in cells("10")[: tagged("10", "own-file")[0]]:
        if cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", []):
            first = ast.parse(cell.source).body[0]
            if isinstance(first, ast.Import | ast.ImportFrom | ast.FunctionDef):
                run(cell.source, names)
    return names


def second_half(read=None, whole=False, **settings):
    """Run the cells with these edits. Stop once the numbers are read, unless `whole`."""
    names, shown, edits = dict(first_half()), [], dict(read or {})
    for cell in cells("10")[tagged("10", "own-file")[0] :]:
        tags, source = cell.metadata.get("tags", []), cell.source
        if cell.cell_type != "code" or "exercise" in tags or "progress" in tags:
            continue
        if "own-read" in tags:
            for option, value in list(edits.items()):
                setting = rf"(?m)^([^#\n]*\b{option} ?= ?)[^,\s)]+"
                source, count = re.subn(setting, rf"\g<1>{value!r}", source)
                if count:
                    del edits[option]
        shown.append(run(source, names).result)
        names |= {name: value for name, value in settings.items() if name in names}
        if "own" in names and not whole:
            break
    assert not edits
    return names | {"shown": shown}


@pytest.fixture
def study(tmp_path):
    def on(content, columns=("length", "mass"), class_column="kind", **edits):
        file = tmp_path / "my table.csv"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return second_half(file=file, columns=columns, class_column=class_column, **edits)

    return on


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(csv(), id="commas"),
        pytest.param(csv(";"), id="semicolons"),
        pytest.param(csv().replace("é", "e\u0301", 1), id="an accent written two ways"),
        pytest.param(csv("\t"), id="tabs"),
        pytest.param("\ufeff" + csv().replace("\n", "\r\n"), id="byte-order mark and CRLF"),
        pytest.param(csv(";").replace(";", " ; "), id="padding"),
        pytest.param(csv().replace("\n", ",\n"), id="an empty last column"),
        pytest.param(csv().replace("\n", "\n\n"), id="blank lines"),
        pytest.param(csv(";").replace("name", "name, if any"), id="a comma in a name"),
        pytest.param(csv().replace("name", '"name; ""tag""; id"'), id="semicolons in a name"),
        pytest.param(csv().replace("name", '"first\nname"'), id="a line break in the first name"),
        pytest.param(csv().replace("bird 3", '"bird\n\n""3"""'), id="a cell of three lines"),
        pytest.param(csv().replace("bird 3", 'bird 3"'), id="an inch mark"),
        pytest.param("\n" + csv(), id="a blank first line"),
        pytest.param("\ufeff\r\n\r\n" + csv(";"), id="blank lines after a byte-order mark"),
        pytest.param(csv("\t").removeprefix("name"), id="a tab before the first name"),
        pytest.param(csv().replace("\n", "\r"), id="carriage returns alone"),
        pytest.param(csv(mass="{:e}".format), id="exponents"),
        pytest.param(csv(mass=lambda m: f"{m:,}".replace(",", "\u202f")), id="spaced thousands"),
    ],
)
def test_these_files_need_no_edit(study, content):
    own = study(content)["own"]
    assert np.array_equal(own.numbers, NUMBERS)
    assert own.classes.tolist() == [KINDS[group] for group in GROUPS]


def test_a_byte_order_mark_does_not_hide_the_first_column(study):
    own = study("\ufeffa;b\n1;2\n3;4\n5;7\n", ["a"], None)["own"]
    assert own.numbers["a"].tolist() == [1, 3, 5]


COMMA, POINT = {"decimal": ","}, {"decimal": "."}
SKIP, SEMICOLON = {"read": {"skiprows": 1}}, {"read": {"sep": ";"}}


@pytest.mark.parametrize(
    ("content", "advice", "edit"),
    [
        (csv(";", continental), 'decimal=","', COMMA),
        (csv(",", continental), 'decimal=","', COMMA),
        (csv(";", continental, lambda m: continental(m, ",")), 'decimal=","', COMMA),
        (csv(";", continental, lambda m: continental(m, ",.1f")), 'decimal=","', COMMA),
        (csv(mass="{:,}".format), 'decimal="."', POINT),
        (csv(";", mass="{:,.1f}".format), 'decimal="."', POINT),
        ("Birds\n" + csv(), "skiprows", SKIP),
        ("Birds of the 2024 survey\n" + csv(), "skiprows", SKIP),
        ("Birds, 2024\n" + csv(";"), "skiprows", SKIP),
        ("Birds;;;\n" + csv(";"), "skiprows", SKIP),
        ("Birds\n\n" + csv(), "skiprows", SKIP),
        ("Birds\n\n" + csv(), "skiprows", {"read": {"skiprows": 2}}),
        (csv(" "), "sep", {"read": {"sep": " "}}),
        (csv().encode("cp1252"), "cp1252", {"read": {"encoding": "cp1252"}}),
        (csv("\t").encode("utf-16"), "utf-16", {"read": {"encoding": "utf-16"}}),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_message_names_the_edit_that_mends_it(study, content, advice, edit):
    with pytest.raises(ValueError, match=re.escape(advice)):
        study(content)
    assert np.array_equal(study(content, **edit)["own"].numbers, NUMBERS)


@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_three_digits_after_a_mark_are_never_guessed(study, mark, other):
    content = f"a;b\n1{mark}234;1\n950;2\n12{mark}345;3\n"
    with pytest.raises(ValueError, match=rf"row 2, .*'a' has '1[{mark}]234'.*decimal="):
        study(content, ["a", "b"], None)
    for decimal, right in [(mark, [1.234, 950, 12.345]), (other, [1234, 950, 12345])]:
        assert study(content, ["a"], None, decimal=decimal)["own"].numbers["a"].tolist() == right


@pytest.mark.parametrize(
    ("content", "decimal"), [(csv(";"), ","), (csv(";", continental), ".")], ids=["1.5", "1,5"]
)
def test_the_wrong_decimal_mark_does_not_make_fifteen(study, content, decimal):
    with pytest.raises(ValueError, match="'length' has '1[.,]5'"):
        study(content, decimal=decimal)


@pytest.mark.parametrize("name", ["length", "x", "bill length (mm)", "pm2.5"])
def test_one_column_is_not_split_at_a_letter_or_a_decimal_comma(study, name):
    own = study(one_column(name, map(continental, LENGTHS)), [name], None, **COMMA)["own"]
    assert own.numbers[name].tolist() == LENGTHS


def test_one_column_with_a_comma_in_its_name(study):
    content = one_column("length, mm", map(continental, LENGTHS))
    with pytest.raises(ValueError, match='sep=";"'):
        study(content, ["length, mm"], None, **COMMA)
    own = study(content, ["length, mm"], None, **COMMA, **SEMICOLON)["own"]
    assert own.numbers["length, mm"].tolist() == LENGTHS


def test_a_name_with_a_line_break_is_chosen_with_a_space(study):
    content = csv(";").replace("mass", '"mass\r\n(g)"')
    assert np.array_equal(study(content, ["length", "mass (g)"])["own"].numbers, NUMBERS)


@pytest.mark.parametrize("name", ["birds.xlsx", "renamed.csv"])
def test_a_spreadsheet_file_is_named(tmp_path, name):
    with ZipFile(tmp_path / name, "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(ValueError, match="spreadsheet.*save it as CSV"):
        second_half(file=tmp_path / name)


def sheet(tmp_path, content):
    (tmp_path / "birds.csv").write_text(content, encoding="utf-8")
    return own_table.read_sheet(tmp_path / "birds.csv")


def advised(table, **choices):
    """The rows that the message says to leave out."""
    with pytest.raises(ValueError, match="leave_out=") as error:
        own_table.select(table, ["length", "mass"], **choices)
    return ast.literal_eval(re.search(r"leave_out=(\[.*?\])", str(error.value))[1])


def foot(*labels):
    return "".join(f"{label},5.5,4200,\n" for label in labels)


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        pytest.param(csv() + foot("Average", "Highest", "Lowest"), [14, 15, 16], id="gradebook"),
        pytest.param(csv() + foot("Class average:", "Std dev"), [14, 15], id="more words"),
        pytest.param(
            csv() + foot("MEDIAN", "Max", "Min.", "St. Dev."), [14, 15, 16, 17], id="short"
        ),
        pytest.param(csv().replace("\n", "\n" + foot("Points Possible"), 1), [2], id="on top"),
        pytest.param(csv().replace("bird 4", foot("Subtotal") + "bird 4"), [6], id="amid the rows"),
        pytest.param(csv() + ",,,\n" + foot("Keskiarvo", "平均"), [15, 16], id="below empty cells"),
        pytest.param(csv() + "\n\n" + foot("Target"), [16], id="below blank lines"),
        pytest.param(csv() + foot("Standard Dev", "Class high"), [14, 15], id="other wordings"),
        pytest.param(csv().replace("\n", "\n" + foot("Out of"), 1), [2], id="full marks"),
        pytest.param(
            csv().replace("bird 4", foot("Max") + "bird 4") + foot("Max"), [6, 15], id="sections"
        ),
        pytest.param(
            re.sub(r"(?m)^(?=.)", "Group A,", csv() + foot("Average")), [14], id="second column"
        ),
        pytest.param(csv() + foot("", ""), [14, 15], id="no label"),
        pytest.param("\n\n" + csv() + foot("Total"), [16], id="blank lines on top"),
        pytest.param(csv().replace("bird 3", '"a\nb"') + foot("Sum"), [14], id="a two-line cell"),
        pytest.param(csv() + "Total,#DIV/0!,13%,\n", [14], id="cells that are no numbers"),
        pytest.param(csv() + "Average,5.5,4200\n", [14], id="a row that ends early"),
        pytest.param(csv() + "bird,-999,4000,\n" * 3, [14, 15, 16], id="a code for missing"),
    ],
)
def test_rows_that_are_no_cases_are_named_and_the_advice_can_be_run_twice(tmp_path, content, rows):
    table = sheet(tmp_path, content)
    assert advised(table) == rows
    for _ in range(2):
        own = own_table.select(table, ["length", "mass"], leave_out=rows)
        assert np.array_equal(own.numbers, NUMBERS)
        assert f"Left out, as you asked: rows {rows}" in repr(own)


def test_later_advice_includes_the_rows_already_left_out(tmp_path):
    table = sheet(tmp_path, csv().replace(",5.25,", ",-999,") + foot("Average"))
    assert advised(table) == [14]
    assert advised(table, leave_out=[14]) == [7, 14]


def test_a_real_case_that_looks_wrong_can_be_kept(tmp_path):
    table = sheet(tmp_path, csv().replace("bird 2", "Max") + foot("Average"))
    assert advised(table) == [4, 14]
    assert advised(table, keep=[4]) == [14]
    own = own_table.select(table, ["length", "mass"], keep=4, leave_out=14)
    assert np.array_equal(own.numbers, NUMBERS)


def test_the_advice_to_keep_settles_every_row_at_once(tmp_path):
    table = sheet(tmp_path, csv().replace("bird 8", ",,,\nbird 8"))
    with pytest.raises(ValueError, match=re.escape("keep=[11, 12, 13, 14]")):
        own_table.select(table, ["length", "mass"])
    own = own_table.select(table, ["length", "mass"], keep=[11, 12, 13, 14])
    assert np.array_equal(own.numbers, NUMBERS)


def test_one_message_names_all_the_words_in_a_column(study):
    with pytest.raises(ValueError, match="such a cell: 3, 6, 10[.]"):
        study(csv().replace("1020", "EX").replace("4234", "absent").replace("12345", "EX"))


@pytest.mark.parametrize(
    "content",
    [
        csv().replace("\n", ",above average\n"),
        csv().replace("bird 11", "Max Weber").replace("bird 10", "Dev Summers"),
        re.sub(r"bird \d+", "High", csv()),
        csv().replace("bird 4", "\nbird 4").replace("bird 8", "\nbird 8"),
        csv() + "\nSource: our survey\n",
    ],
    ids=["a comment", "names", "a category", "equal groups", "a note"],
)
def test_ordinary_rows_raise_no_doubt(study, content):
    assert np.array_equal(study(content)["own"].numbers, NUMBERS)


@pytest.mark.parametrize("rows", [[99], [1], "14"])
def test_a_row_that_is_not_there_is_named(tmp_path, rows):
    with pytest.raises(ValueError, match="has no row"):
        own_table.select(sheet(tmp_path, csv()), ["length"], leave_out=rows)


def test_title_lines_count_in_a_row_number(study):
    with pytest.raises(ValueError, match="row 8, column 'mass' has 'lost'"):
        study("Birds\n\n" + csv().replace("4234", "lost"), **SKIP)


@pytest.mark.parametrize(
    ("cells", "decimal", "numbers", "unit"),
    [
        (["$390.40", "$7.00", "-$12.50", "($325)"], None, [390.4, 7, -12.5, -325], "$"),
        (["$1,390.40", "$ 700", "$-120", "$ (325)"], ".", [1390.4, 700, -120, -325], "$"),
        (["$ 9.40", " $ -   ", "$-", "$7.00"], None, [9.4, 0, 0, 7], "$"),
        (["390,40 €", " -   € ", "7,00 €"], ",", [390.4, 0, 7], "€"),
        (["13%", "2.5%", "−4 %"], None, [13, 2.5, -4], "%"),
        (["1.390,40 €", "700 €", "950,5 €"], ",", [1390.4, 700, 950.5], "€"),
        (["3 kg", "4.5kg", "5 kg"], None, [3, 4.5, 5], "kg"),
    ],
)
def test_a_column_in_one_unit_is_read_as_numbers(study, cells, decimal, numbers, unit):
    own = study(one_column("a", cells), ["a"], None, decimal=decimal)["own"]
    assert own.numbers["a"].tolist() == numbers
    assert f"Unit of a: {unit}" in repr(own)


@pytest.mark.parametrize("cells", [["13%", "0.2", "15%"], ["$3", "€4", "$5"], ["3k", "4M", "5k"]])
def test_a_column_in_two_units_is_refused(study, cells):
    with pytest.raises(ValueError, match="In row 3, .* but in row 2 .*one unit"):
        study(one_column("a", cells), ["a"], None)


@pytest.mark.parametrize("data", [ll.datasets.penguins(), ll.datasets.iris(), ll.datasets.wine()])
def test_no_column_of_the_course_data_is_taken_to_hold_a_summary(data):
    table = pd.DataFrame(data.points, columns=data.feature_names).astype(str)
    for columns in [data.feature_names, *data.feature_names]:
        assert len(own_table.select(table, columns, decimal=".").numbers) == len(table)


@pytest.mark.parametrize("values", ["0 1 10 11", "-3 -2 -4 -3 2 3 4 3 2 2", "1 2 3 11 12 13"])
def test_small_tables_with_no_total_are_kept(study, values):
    own = study(one_column("a", values.split()), ["a"], None)["own"]
    assert len(own.numbers) == len(values.split())


def test_a_column_that_differs_only_by_rounding_explains_nothing():
    numbers = pd.DataFrame({"length": LENGTHS, "sum": np.where(GROUPS, 0.3, 0.1 + 0.2)})
    assert list(first_half()["variance_left"](GROUPS, numbers)) == ["length"]
    [dots] = draw.columns(numbers).figure.axes[0].collections
    assert np.ptp(np.reshape(dots.get_offsets()[:, 0], numbers.shape), axis=0).tolist() == [1, 0]


def test_a_saved_lesson_drops_and_keeps_the_rows_that_it_did(tmp_path):
    content = csv().replace("bird 4", "\nbird 4") + "bird,-999,4000,\n"
    (tmp_path / "birds.csv").write_text(content, encoding="utf-8")
    table = own_table.read(tmp_path / "birds.csv", skiprows=0, sep=None, encoding="utf-8-sig")
    columns = ["length", "mass"]
    assert np.array_equal(own_table.select(table.drop([13]), columns).numbers, NUMBERS)
    assert len(own_table.select(table, columns, keep_far_rows=True).numbers) == 13


def test_a_saved_lesson_that_calls_pandas_itself_loses_no_row():
    def read(text):
        options = dict(header=None, dtype=str, engine="python", on_bad_lines=own_table.refuse_row)
        own_table.refuse_lost_rows(text, pd.read_csv(StringIO(text), **options))

    with pytest.raises(ValueError, match="more fields"):
        read("a,b\n1,2\n3,4,5\n")
    with pytest.raises(ValueError, match="stray double quote"):
        read('a,b\n1,2\n"3" x,4\n5,6\n')


@pytest.mark.parametrize(
    "values", [["1,5", "2,5", "7,25"], ["1", "2,5", "7,25"], ["0,5", "1,6", "2,7"]]
)
def test_one_column_is_not_split_at_its_decimal_commas(study, values):
    with pytest.raises(ValueError, match="more fields"):
        study(one_column("length", values), ["length"], None, read={"sep": ","})


def test_commas_in_the_names_of_a_semicolon_file(study):
    content = "length, mm;depth, mm\n1,5;2,5\n3,5;4,5\n5,5;6,5\n"
    own = study(content, ["depth, mm"], None, **COMMA)["own"]
    assert own.numbers["depth, mm"].tolist() == [2.5, 4.5, 6.5]


@pytest.mark.parametrize(
    ("content", "edits", "words"),
    [
        (csv(), {"columns": ["name", "mass"]}, "'name' has 'bird 0'.*take it out of columns"),
        (csv(), {"columns": ["Mass"]}, "named 'Mass'.*'length', 'mass'"),
        (csv(), {"class_column": "species"}, "named 'species'"),
        (csv(), {"class_column": "mass"}, "keep class_column out"),
        (csv(), {"decimal": ";"}, "decimal must be"),
        (csv().replace("4234", "4234 g"), {}, "row 6, .* '4234 g'"),
        (csv().replace("4234", "inf"), {}, "row 6, .* 'inf'"),
        (csv().replace("4234", "1e999"), {}, "1e999"),
        (csv().replace("bird 7", "bird, 7"), {}, "Row 9, .*more fields"),
        (csv().replace("bird 5", '"bird" 5'), {}, "Row 7 .*stray double quote"),
        (csv(";").replace("bird 5", '"bird 5'), {}, "Row 7 .*stray double quote"),
        ("a,b,c\n1,2,3\n5,6\n7,8,9\n", {"columns": ["a"], "class_column": None}, "Row 3 .*fewer"),
        ("length,mass,kind\n", {}, "Fewer than 3"),
        ("length,mass,kind\n" + "1,2,a\n" * (own_table.MAX_ROWS + 1), {}, "Draw a sample"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_cannot_be_clustered_is_explained(study, content, edits, words):
    with pytest.raises(ValueError, match=words):
        study(content, **edits)


@pytest.mark.parametrize("content", ["", "\n\n"])
def test_an_empty_file_is_named(study, content):
    with pytest.raises(ValueError, match="The file is empty"):
        study(content)


def test_dropped_rows_are_counted_aloud(study):
    content = csv().replace("4234", "").replace("12345", "NA").replace("1020,Adélie", "1020,")
    own = study(content.replace("bird 3", "") + ",,,\n")["own"]
    assert repr(own).splitlines() == [
        "Kept 9 of 12 rows; dropped 3 with gaps.",
        "  gaps in mass: 2",
        "  gaps in kind: 1",
        "Classes: Adélie (3), None (3), big, old (3)",
    ]
    assert np.array_equal(own.numbers, np.delete(NUMBERS, [1, 4, 8], axis=0))
    assert own.classes.tolist() == [KINDS[group] for group in np.delete(GROUPS, [1, 4, 8])]


def finds(names, groups):
    """Whether every figure draws, and the last clustering is the true one."""
    assert all(shown.draw() for shown in names["shown"] if isinstance(shown, Picture))
    return ll.purity(names["own_fuzzy"].labels, groups, outlier=None) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("columns", "class_column"), [(["length", "mass"], "kind"), (["mass"], None)]
)
def test_the_analysis_ends_in_the_right_clustering(study, columns, class_column):
    content = csv(";", continental, lambda m: continental(m, ",.1f"))
    names = study(content, columns, class_column, whole=True, **COMMA)
    assert finds(names, GROUPS)
    assert np.allclose(names["means"]["mass"], np.reshape(MASSES, (3, 4)).mean(axis=1))
    [scores] = [shown for shown in names["shown"] if "variance" in getattr(shown, "columns", [])]
    assert ("entropy (bits)" in scores) == bool(class_column)


@pytest.mark.slow
def test_thousands_of_rows_a_constant_column_and_dollar_signs(study):
    groups = np.arange(3000) % 3
    points = np.random.default_rng(0).normal(10 * groups[:, None], 1, (3000, 2))
    content = "cost $^$,b,c\n" + "".join(f"{a},{b},7\n" for a, b in points)
    assert finds(study(content, ["cost $^$", "b", "c"], None, whole=True), groups)


@pytest.mark.slow
def test_as_shipped_it_reads_the_penguins_and_leaves_no_file(tmp_path):
    with chdir(tmp_path):
        names = second_half(whole=True)
    assert np.array_equal(names["own"].numbers, ll.datasets.penguins().points)
    assert "dropped 2 " in repr(names["own"])
    assert list(tmp_path.iterdir()) == []
    assert str(ll.datasets.FOLDER) not in repr(names["shown"])
