"""Give the wheel and the sdist the notebooks that may ship, and an editable install a safe path."""

import hashlib
import sys
from base64 import urlsafe_b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Course(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        if version == "editable":
            return
        source = Path(self.root)
        # The student edition has no `shipping`: its files have been through that already.
        if (source / "lecturetools/shipping.py").exists():
            self.staging = TemporaryDirectory()
            source = Path(self.staging.name)
            stage(Path(self.root), source)
        place = "lecturelib/" if self.target_name == "wheel" else ""
        for name in ("notebooks", "course.toml"):
            if (source / name).exists():
                build_data["force_include"][str(source / name)] = place + name

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        # Hatchling writes the checkout's path into a .pth file in UTF-8, and Python 3.11 on
        # Windows reads that file in the system's code page. Both agree on ASCII.
        if version == "editable" and not self.root.isascii():
            line = f"import sys; sys.path.append({self.root!a})\n"
            replace_path_file(Path(artifact_path), line.encode("ascii"))


def stage(root: Path, folder: Path) -> None:
    """Write into `folder` what ships from the checkout at `root`."""
    # lecturelib/__init__.py imports NumPy, which a build does not have, so we stand in for it.
    package = ModuleType("lecturelib")
    package.__path__ = [str(root / "lecturelib")]
    sys.modules["lecturelib"] = package
    sys.path.insert(0, str(root))
    from lecturelib.launch.copying import write
    from lecturetools import shipping
    from lecturetools.git import last_commit

    with last_commit(root) as tree:
        lessons = shipping.reading(tree, ["all"])
        files = shipping.notebooks(tree, lessons, shipping.homework(root), notes=True)
        for name, content in files.items():
            write(folder / "notebooks" / name, content)
        if (tree / "course.toml").exists():
            write(folder / "course.toml", (tree / "course.toml").read_bytes())


def replace_path_file(wheel: Path, content: bytes) -> None:
    """Put `content` in the wheel's .pth file, and its new checksum in the wheel's RECORD."""
    with ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    [path_file] = [name for name in files if name.endswith(".pth")]
    [record] = [name for name in files if name.endswith("/RECORD")]
    files[record] = files[record].replace(checksum(files[path_file]), checksum(content))
    files[path_file] = content
    with ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def checksum(content: bytes) -> bytes:
    """A file's hash and size, as RECORD lists them."""
    digest = urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return b"sha256=%b,%d" % (digest, len(content))
