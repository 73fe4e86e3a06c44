# The README's test line, on the three systems that students use.
name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Some tests open what earlier releases wrote.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      # With CI set, a test that needs a program such as bubblewrap fails without it.
      # A student's machine has no such setting, and skips the test.
      - name: Linux and macOS
        if: runner.os != 'Windows'
        run: |
          unset CI
          python3 -m venv .venv && .venv/bin/pip install -e ".[test]" && .venv/bin/pytest

      - name: Windows
        if: runner.os == 'Windows'
        shell: cmd
        env:
          PY_PYTHON: "3.11"
        run: |
          set CI=
          py -m venv .venv && .venv\Scripts\pip install -e ".[test]" && .venv\Scripts\pytest
