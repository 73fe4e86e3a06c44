"""Binder's build, step by step, as far as that goes without Docker."""

import json
import os
import shutil
import subprocess
import tarfile
from types import SimpleNamespace

import pytest

from lecturelib.launch import layout
from tests.launch.leaks import leaks
from tests.launch.tools import (
    ROOT,
    Environment,
    assert_our_settings,
    browser_page,
    commit_all,
    files_of,
    lecturelib,
    need,
    run,
    serving,
    text_of,
    wait_for_kernel,
)


@pytest.mark.skipif(os.name == "nt", reason="postBuild is a bash script")
@pytest.mark.parametrize(
    ("private", "in_binder"), [("instructor", True), (".git", True), (".git", False), ("x", False)]
)
def test_post_build_in_the_wrong_place_fails_and_changes_nothing(tmp_path, private, in_binder):
    shutil.copytree(ROOT / "binder", tmp_path / "binder")
    (tmp_path / private).mkdir()
    (tmp_path / private / "work").write_text("mine", encoding="utf-8")
    before = files_of(tmp_path)
    env = {"PATH": os.environ["PATH"], "NB_PYTHON_PREFIX": str(tmp_path) if in_binder else ""}
    result = subprocess.run(
        ["bash", "binder/postBuild"], cwd=tmp_path, env=env, capture_output=True
    )
    assert result.returncode and b"Binder" in result.stderr
    assert files_of(tmp_path) == before


def files_in_image(repository, monkeypatch):
    """The repository's files as repo2docker itself packs them for Docker."""
    from repo2docker.buildpacks import PythonBuildPack

    monkeypatch.chdir(repository)
    docker = SimpleNamespace(build=lambda fileobj, **_: [fileobj])
    recipe = PythonBuildPack("base")
    recipe.platform = "linux/amd64"
    [context] = recipe.build(docker, "image", 0, {"NB_UID": "1000"}, [], {})
    with tarfile.open(fileobj=context) as tar:
        members = [member for member in tar if member.isfile() and member.name.startswith("src/")]
        return {m.name.removeprefix("src/"): tar.extractfile(m).read() for m in members}


def build(repository, tmp_path, monkeypatch):
    """Follow Binder's build, and return the image's home folder and its environment."""
    python = (
        (repository / "binder/runtime.txt")
        .read_text(encoding="utf-8")
        .strip()
        .removeprefix("python-")
    )
    user = ["--user-name", "jovyan", "--user-id", "1000"]
    dockerfile = run(need("repo2docker"), "--no-build", *user, ".", cwd=repository)
    assert f"python={python}" in dockerfile
    assert '-r "binder/requirements.txt"' in dockerfile
    assert "RUN ./binder/postBuild" in dockerfile

    files = files_in_image(repository, monkeypatch)
    assert leaks(files) == []
    home = tmp_path / "jovyan"
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)

    environment = Environment(tmp_path / "notebook", python)
    environment.pip("install", "-r", "binder/requirements.txt", cwd=home)
    environment.pip("check")
    assert installed(environment) == pinned(home) | {"lecturelib"}
    run("bash", "binder/postBuild", cwd=home, env={"NB_PYTHON_PREFIX": str(environment.folder)})

    return home, environment


@pytest.mark.slow
def test_this_repository_builds(clone, tmp_path, monkeypatch):
    home, _ = build(clone, tmp_path, monkeypatch)
    assert files_of(home / "notebooks") == files_of(clone / "notebooks")


@pytest.mark.slow
def test_the_edition_builds_and_runs_and_loses_no_work(clone, tmp_path, monkeypatch):
    edition = tmp_path / "édition 1"
    lecturelib(clone, "publish", edition, "--homework", "hw1", "--url", "example.org/edition")
    commit_all(edition)
    home, environment = build(edition, tmp_path, monkeypatch)

    command = [environment.bin / "jupyter-lab", "--no-browser", "--allow-root"]
    with browser_page() as page:
        with serving(*command, cwd=home, home=tmp_path / "jupyter") as server:
            assert_our_settings(server)
            page.goto(f"{server.address}/?token={server.token}")
            page.locator(".lm-mod-current", has_text="00_start_here.ipynb").first.wait_for()
            assert page.locator(".jp-RenderedMarkdown h1").first.inner_text().startswith("00")
            page.goto(f"{server.address}/lab/tree/notebooks/01_entropy.ipynb?reset")
            use_a_slider(page)
            open_the_slides(page)
        download_with_the_server_gone(page)
    environment.run_lessons(*layout.reading(home / "notebooks"))


def installed(environment):
    lines = environment.pip("freeze", "--quiet").splitlines()
    return {line.partition(" @ ")[0] for line in lines}


def pinned(repository):
    lines = text_of(repository / "binder/requirements.txt").splitlines()
    return {line for line in lines if "==" in line}


def use_a_slider(page):
    wait_for_kernel(page)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    explorer = page.locator(".ll-live:has(.noUi-handle)").first
    explorer.wait_for(state="attached")
    wait_for_kernel(page)
    explorer.scroll_into_view_if_needed()
    picture = explorer.locator("img").element_handle()
    before = picture.get_attribute("src")
    explorer.locator(".noUi-handle").first.press("ArrowLeft")
    page.wait_for_function("([img, before]) => img.src != before", arg=[picture, before])


def open_the_slides(page):
    with page.expect_popup() as slides:
        page.locator(".jp-NotebookPanel-toolbar:visible").get_by_text("Slides").click()
    slides.value.locator(".reveal.ready").wait_for()
    slides.value.close()


def download_with_the_server_gone(page):
    """As a student does who finds that Binder has stopped: the unsaved typing is in the file."""
    page.add_locator_handler(page.locator(".jp-Dialog"), lambda: page.keyboard.press("Escape"))
    editor = page.locator(".jp-CodeCell .cm-content:visible").last
    for _ in range(5):  # That dialog can take the focus between the click and the typing.
        if "my_last_answer" not in editor.inner_text():
            editor.click()
            page.keyboard.insert_text("my_last_answer")
    with page.expect_download() as download:
        page.locator(".jp-NotebookPanel-toolbar:visible").get_by_text("Download").click()
    assert download.value.suggested_filename == "01_entropy.ipynb"
    cells = json.loads(download.value.path().read_bytes())["cells"]
    assert any("my_last_answer" in "".join(cell["source"]) for cell in cells)
