"""From the address of a git repository to links that launch it on Binder and Colab."""

import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from lecturelib.launch.errors import CourseError

NO_ADDRESS = (
    "--url needs the repository's own address, as you would give it to git clone: "
    "https://HOST/OWNER/NAME, git@HOST:OWNER/NAME.git, or a folder that exists."
)
HOST = re.compile(r"[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)+")


def is_local(address: str) -> bool:
    return address.startswith("file://")


def local_folder(url: str) -> Path:
    """The folder that `url` names, if it is read as a path or a file:// address."""
    from urllib.request import url2pathname  # It is slow to load, and every command loads us.

    path = url2pathname(urlsplit(url).path) if is_local(url) else url
    return Path(path).expanduser().resolve()


def public_address(url: str) -> str:
    """The https address of a repository, without the user name or token that `url` may hold."""
    try:
        parts = urlsplit(with_scheme(url.strip()))
        port = parts.port
    except ValueError:
        raise CourseError(NO_ADDRESS) from None
    host = re.sub(r"^www\.(?=git(hub|lab)\.com$)", "", parts.hostname or "")
    path = unquote(parts.path).strip("/")
    if parts.scheme not in ("https", "http", "ssh") or not is_repository(host, path):
        raise CourseError(NO_ADDRESS)
    # The port of an ssh address says nothing about the port of the web server.
    if port and parts.scheme != "ssh":
        host = f"{host}:{port}"
    scheme = "http" if parts.scheme == "http" else "https"
    return f"{scheme}://{host}/{quote(path)}"


def with_scheme(url: str) -> str:
    """git@HOST:NAME is short for an ssh address, and HOST/NAME for an https one."""
    if "://" in url:
        return url
    short_ssh = re.fullmatch(r"([^/:]+@[^/:]+):/?(.+)", url)
    if short_ssh:
        return f"ssh://{short_ssh[1]}/{short_ssh[2]}"
    return f"https://{url}"


def is_repository(host: str, path: str) -> bool:
    """False also for a page inside a repository: OWNER/NAME/tree/main, or GitLab's NAME/-/tree."""
    steps = path.split("/")
    if not HOST.fullmatch(host) or {"", ".", "..", "-"} & set(steps):
        return False
    if host == "github.com":
        return len(steps) == 2
    return host != "gitlab.com" or len(steps) >= 2


def launch_links(address: str, notebook: str) -> dict[str, str]:
    """For each service that can, the link that opens `notebook` from the default branch."""
    if is_local(address):
        return {}
    parts = urlsplit(address)
    name = parts.path.lstrip("/").removesuffix(".git")
    path = quote(notebook)
    links = {}
    if parts.netloc == "github.com":
        links["Colab"] = f"https://colab.research.google.com/github/{name}/blob/HEAD/{path}"
        source = f"gh/{name}"
    elif parts.netloc == "gitlab.com":
        source = "gl/" + quote(unquote(name), safe="")
    else:
        source = "git/" + quote(address, safe="")
    page = quote(f"lab/tree/{path}", safe="")
    links["Binder"] = f"https://mybinder.org/v2/{source}/HEAD?urlpath={page}"
    return links
