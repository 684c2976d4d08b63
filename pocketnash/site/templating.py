"""Every page is a Jinja template that can ask the core for its numbers."""

import importlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from pocketnash.files import cached_folder, digest, folder_digest, large_folder_digest, write_whole
from pocketnash.paths import CORE, DATA, PROJECT, SITE_SRC
from pocketnash.site.grid import static_grid
from pocketnash.site.measurements import figure, measured
from pycore import api
from pycore.text.formats import num, pct, short, signed

DOCS = PROJECT / "docs"
# The folders of data/ that long runs keep changing, and the areas of the API that never read them.
FLOP_DATA = ("engine", "library")
WITHOUT_FLOP_DATA = ("concepts", "equity", "explorer", "icm", "preflop", "pushfold", "ranges", "reshove")


@cache
def core_version() -> str:
    """Of the core and its data, without the flop's."""
    folders = (folder for folder in sorted(DATA.iterdir()) if folder.name not in FLOP_DATA)
    return folder_digest(CORE, *folders)


@cache
def flop_version() -> str:
    return digest(*(large_folder_digest(DATA / name) for name in FLOP_DATA))


def call(endpoint: str, request: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """An endpoint's result, computed once for each version of the core and the data that it can read."""
    flop_data = "" if endpoint.partition(".")[0] in WITHOUT_FLOP_DATA else flop_version()
    folder = cached_folder("answers", core_version(), lambda _: None, keep=30)
    path = folder / f"{digest(endpoint, json.dumps(request), flop_data)}.json"
    if not path.is_file():
        write_whole(path, json.dumps(api.call(endpoint, request or {}), allow_nan=False).encode())
    return json.loads(path.read_bytes())


def tool(
    element: str,
    endpoint: str | None = None,
    request: Mapping[str, Any] | None = None,
    state: Mapping[str, str] | None = None,
    **attributes: object,
) -> Markup:
    """An element with its first answer. `state` fills the form where its keys differ from the request's."""
    if endpoint:
        start = {"endpoint": endpoint, "state": state or request or {}, "result": call(endpoint, request)}
        attributes["data_start"] = json.dumps(start, separators=(",", ":"))
    written = Markup("").join(
        Markup(" {}='{}'").format(
            key.replace("_", "-"), Markup(_attribute(value if isinstance(value, str) else json.dumps(value)))
        )
        for key, value in attributes.items()
    )
    notice = Markup("<noscript><p>This tool needs JavaScript. The charts do not.</p></noscript>")
    (code,) = SITE_SRC.glob(f"src/features/*/{element}.ts")
    frame = Markup('<div class="pn-tool" data-feature="{3}"><{0}{1}></{0}>{2}</div>')
    return frame.format(element, written, notice, code.parent.name)


def _attribute(text: str) -> str:
    """Escaped for single quotes, which leaves JSON's many double quotes short."""
    return text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;").replace(">", "&gt;")


def sections(folder: str) -> str:
    """Every Markdown file of docs/`folder`, rendered in the order of their names."""
    return "\n\n".join(render_page(path) for path in sorted((DOCS / folder).glob("*.md")))


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader([SITE_SRC / "templates", DOCS]),
        autoescape=select_autoescape(["html"], default_for_string=False),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        comment_start_string="{##",  # Markdown writes a heading's id as {#id}.
        comment_end_string="##}",
    )
    templates.globals.update(
        call=call, tool=tool, sections=sections, grid=static_grid, module=importlib.import_module, zip=zip
    )
    templates.globals.update(measured=measured, figure=figure)
    templates.filters.update(num=num, pct=pct, short=short, signed=signed)
    return templates


def render_page(path: Path) -> str:
    return render_text(path.read_text(encoding="utf-8"))


def render_text(text: str) -> str:
    return environment().from_string(text).render()
