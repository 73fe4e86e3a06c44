"""pyproject.toml, the Binder pins, the code and the README agree with each other."""

import ast
import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.launch.tools import ROOT, text_of

PROJECT = tomllib.loads(text_of(ROOT / "pyproject.toml"))["project"]
LINES = text_of(ROOT / "binder/requirements.txt").splitlines()
PYTHON = text_of(ROOT / "binder/runtime.txt").strip().removeprefix("python-")
PINS = dict(line.split("==") for line in LINES[1:-1])


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def unmet(requirements, pins):
    """The requirements that have no pin, or a pin that they do not allow."""
    found = []
    for wanted in map(Requirement, requirements):
        pin = pins.get(canonicalize_name(wanted.name))
        if pin is None or pin not in wanted.specifier:
            found.append(str(wanted))
    return found


def test_the_pins_meet_pyproject():
    assert unmet(PROJECT["dependencies"], PINS) == [], "Run binder/pin."
    assert PYTHON in SpecifierSet(PROJECT["requires-python"])
    assert LINES[-1] == "."


@pytest.mark.parametrize("requirement", ["numpy<2", "numpy>=99", "unpinned"])
def test_a_disagreement_is_noticed(requirement):
    assert unmet([requirement], PINS) == [requirement]


def test_every_requirement_has_a_lowest_version():
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    lines = [*PROJECT["dependencies"], *extras]
    assert [line for line in lines if not re.search(r"[>=]=|^lecturelib\[", line)] == []


def imported(code):
    """The top-level modules outside the standard library that the code imports."""
    modules = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module)
    tops = {module.partition(".")[0] for module in modules}
    return tops - sys.stdlib_module_names - {"lecturelib"}


def code_of(path):
    text = text_of(path)
    if path.suffix == ".py":
        return text
    cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    return "\n".join("".join(cell["source"]) for cell in cells)


def allowed_in(path):
    """The distributions that a file may import."""
    folders = path.relative_to(ROOT).parts
    allowed = names(PROJECT["dependencies"])
    if "lecturetools" in folders:
        allowed.add("lecturetools")
    if "grading" in folders:
        allowed |= names(PROJECT["optional-dependencies"]["instructor"])
    return allowed


@pytest.mark.slow
def test_every_import_is_declared_and_none_leads_from_lecturelib_to_lecturetools():
    providers = packages_distributions() | {"lecturetools": ["lecturetools"]}
    undeclared = []
    for path in [*ROOT.glob("lecture*/**/*.py"), *ROOT.glob("notebooks/**/[!.]*.ipynb")]:
        for module in imported(code_of(path)):
            if not names(providers.get(module, [module])) & allowed_in(path):
                undeclared.append(f"{path.name} imports {module}")
    assert undeclared == []


def test_only_the_benchmark_installs_nbgrader():
    extras = PROJECT["optional-dependencies"]
    assert [extra for extra in extras if "nbgrader" in names(extras[extra])] == ["bench"]


def test_ci_runs_the_readme_test_line():
    readme = text_of(ROOT / "README.md")
    [line] = re.findall(r"^python3 -m venv .*/pytest$", readme, re.MULTILINE)
    assert f"({line})" in text_of(ROOT / ".ci/run")
