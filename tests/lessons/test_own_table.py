"""The capstone's own cells, run on files as people save them, with the edits a student makes."""

import ast
import re
from contextlib import chdir
from functools import cache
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
    with pytest.raises(ValueError, match=rf"row 1 .* 'a' has '1[{mark}]234'.*decimal="):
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


TOTAL = f"Total,{sum(LENGTHS)},{sum(MASSES)},\n"
AVERAGE = f"Average,{np.mean(LENGTHS)},{np.mean(MASSES)},\n"
SUBTOTALS = "".join(f"{x},{x + 5}\n" * 5 + f"{5 * x},{5 * x + 25}\n" for x in (7, 8, 9))


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (csv() + TOTAL, [13]),
        (csv() + TOTAL + AVERAGE, [13, 14]),
        (csv().replace("\n", "\n" + TOTAL, 1), [1]),
        (csv().replace("\n", "\n" + TOTAL, 1) + TOTAL, [1, 14]),
        (csv().replace("12345", "") + TOTAL, [13]),
        (csv().replace(",5.25,", ",-999,"), [6]),
        (csv() + "bird,-999,4000,\n" * 3, [13, 14, 15]),
        ("length,mass\n" + SUBTOTALS, [6, 12, 18]),
        ("length,mass\n89,1\n11,2\n8,9\n5,1\n113,13\n", [5]),
        ("length,mass\n10,12\n12,10\n11,14\n50,55\n55,60\n138,151\n27.6,30.2\n", [6, 7]),
        ("length,mass\n10,12\n12,10\n11,14\n9,\n50,55\n55,60\n147,151\n", [7]),
        ("length,mass\n1,0\n2,0\n10,0\n11,0\n12,0\n36,0\n", [6]),
    ],
    ids=[
        *("last", "and an average", "on top", "twice", "after a gap", "a code for missing"),
        *("three such codes", "subtotals", "beside one large row"),
        *("few rows and an average", "few rows and a gap", "a column of zeros"),
    ],
)
def test_a_row_far_from_all_the_others_is_named(study, content, rows):
    with pytest.raises(ValueError, match=f"Row {rows[0]}, .*drop.{re.escape(str(rows))}.*averages"):
        study(content, class_column=None)


SIGNED = "-9,4\n-11,5\n-10,3\n10,-4\n12,-2\n11,-3\n"  # their total, (3, 3), is amid the rows


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (SIGNED + "3,3\n", [7]),
        ("3,3\n" + SIGNED, [1]),
        (SIGNED + "3,3\n0.5,0.5\n", [7, 8]),
        (SIGNED + "0.5,0.5\n3,3\n", [7, 8]),
        (SIGNED + "-8,\n-5,3\n", [8]),
        (SIGNED + "0.5,0.5\n", [7]),
        (SIGNED + "-8,\n-0.7,0.5\n", [8]),
        ("".join(f"{x},0.1\n" for x in (1, 2, 4, 11, 12, 13, 7.17)), [7]),
        (f"1,0.3\n2,{0.1 + 0.2}\n4,0.3\n11,0.3\n12,0.3\n13,0.3\n7.17,{0.1 + 0.2}\n", [7]),
        ("5,1\n" * 6 + "30,6\n60,12\n", [7, 8]),
    ],
    ids=[
        *("total", "on top", "and an average", "after an average", "after a gap", "average"),
        *("a rounded average after a gap", "beside a constant column"),
        *("beside a column of rounding", "only equal rows are left"),
    ],
)
def test_a_total_or_an_average_amid_the_rows_is_named(study, content, rows):
    with pytest.raises(ValueError, match=f"Row {rows[0]}, .*drop.{re.escape(str(rows))}"):
        study("length,mass\n" + content, class_column=None)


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


def test_a_far_row_can_be_dropped_or_kept(tmp_path):
    (tmp_path / "birds.csv").write_text(csv() + TOTAL, encoding="utf-8")
    table, columns = own_table.read(tmp_path / "birds.csv"), ["length", "mass"]
    assert np.array_equal(own_table.select(table.drop([13]), columns).numbers, NUMBERS)
    assert len(own_table.select(table, columns, keep_far_rows=True).numbers) == 13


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
        (csv().replace("4234", "4234 g"), {}, "row 5 .* '4234 g'"),
        (csv().replace("4234", "inf"), {}, "row 5 .* 'inf'"),
        (csv().replace("4234", "1e999"), {}, "1e999"),
        (csv().replace("bird 7", "bird, 7"), {}, "more fields"),
        (csv().replace("bird 5", '"bird" 5'), {}, "bird5.*stray double quote"),
        (csv(";").replace("bird 5", '"bird 5'), {}, "bird5.*stray double quote"),
        ("a,b,c\n1,2,3\n5,6\n7,8,9\n", {"columns": ["a"], "class_column": None}, "Row 2 .*fewer"),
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
