"""Serve any notebook as live slides, at /slides/PATH on a Jupyter server."""

from urllib.parse import quote

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from nbformat import NotebookNode
from tornado import web

from lecturelib.launch.course import installed_course
from lecturelib.launch.errors import CourseError
from lecturelib.launch.slides import deck
from lecturelib.launch.slides.rendering import TEMPLATES


class Slides(JupyterHandler):
    auth_resource = "contents"

    @web.authenticated
    @authorized
    async def get(self, path: str) -> None:
        """The deck. With ?cell=N, go to the slide that the notebook's cell N belongs to."""
        model = await ensure_async(self.contents_manager.get(path, type="notebook"))
        notebook = model["content"]
        slides = deck.slides(notebook)
        if not slides:
            raise web.HTTPError(400, "This notebook has no slides. The numbered lessons do.")

        cell = self.get_argument("cell", "")
        if cell.isdecimal():
            number = deck.number_at(slides, int(cell))
            return self.redirect(f"{self.address(path)}#/slide-{number}")
        if self.get_argument("token", None):
            return self.redirect(self.address(path))  # By now a cookie stands in for the token.

        try:
            course = installed_course()
        except CourseError as error:
            raise web.HTTPError(400, "%s", error) from None
        self.set_header("Cache-Control", "no-store")
        self.finish(deck.page(notebook, course, notes=True, live=self.live(path, notebook)))

    def address(self, path: str) -> str:
        return f"{self.base_url}slides/{quote(path)}"

    def live(self, path: str, notebook: NotebookNode) -> dict[str, object]:
        """What the page's scripts need in order to run the notebook."""
        code = {i: cell for i, cell in enumerate(notebook.cells) if cell.cell_type == "code"}
        is_signed = all(cell.metadata.get("trusted") for cell in code.values())
        # `lecturelib present` makes the lesson that it was given the server's first page.
        is_presented = self.address(path) == self.settings["default_url"]
        return {
            "base": self.base_url,
            "path": path,
            "xsrf": self.xsrf_token.decode(),
            "trusted": is_presented or is_signed,
            "cells": [(position, cell.source) for position, cell in code.items()],
        }

    @web.authenticated
    def post(self, _path: str) -> None:
        """Render a kernel's outputs just as the stored ones are."""
        self.finish(TEMPLATES.get_template("outputs.html").render(self.get_json_body()))


def _load_jupyter_server_extension(server: ServerApp) -> None:
    route = f"{server.base_url}slides/(.*)"
    server.web_app.add_handlers(".*", [(route, Slides)])
