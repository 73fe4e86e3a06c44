"""A real kernel, to which a test types cells as a student would."""

from contextlib import contextmanager

from jupyter_client.manager import run_kernel


class Notebook:
    def __init__(self, client):
        self.client = client
        self.status = "ok"

    @classmethod
    @contextmanager
    def started(cls):
        with run_kernel() as client:
            yield cls(client)

    def run(self, source, **options):
        """Run one cell, and return the text that it shows. A traceback is cut to its last line."""
        messages = []
        reply = self.client.execute_interactive(
            source, output_hook=messages.append, stop_on_error=False, **options
        )
        self.status = reply["content"]["status"]
        return "".join(text_of(message["content"]) for message in messages)

    def run_all(self, *sources):
        """Run cells as Run All does, which an error would stop. Return what the last one shows."""
        for source in sources:
            shown = self.run(source)
            assert self.status == "ok", source
        return shown


def text_of(content):
    if "ename" in content:
        return f"{content['ename']}: {content['evalue']}\n"
    return content.get("text") or content.get("data", {}).get("text/plain", "")
