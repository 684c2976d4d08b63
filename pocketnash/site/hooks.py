"""The thin layer between MkDocs and the rest of the build."""

import json
import os
import re
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from pocketnash.errors import BuildError
from pocketnash.site import assets, browsers, charts, maths, offline, policy, templating
from pycore.errors import InputError

_UNUSED_THEME_FILES = re.compile(r"\.map$|^assets/javascripts/lunr/|^assets/images/favicon")
# The theme leaves its search dialog without a name, and a keyboard no way to scroll a wide table.
_ACCESSIBLE = {
    'component="search" role="dialog"': 'component="search" role="dialog" aria-label="Search"',
    "<table>": '<table tabindex="0">',
}


@dataclass
class _Build:
    live_reload: bool = False
    service_worker: str = ""
    pending_assets: Future[assets.Assets] = field(default_factory=Future)
    chart_html: dict[str, str] = field(default_factory=dict)


_build = _Build()


def on_startup(command: str, dirty: bool) -> None:
    _build.live_reload = command == "serve"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    draft = bool(os.environ.get("POCKETNASH_DRAFT"))
    if not draft:
        charts.solve_stale_charts()
    # On a first build the assets take as long as the pages, so they are made side by side.
    background = ThreadPoolExecutor(1)
    _build.pending_assets = background.submit(assets.collect)
    background.shutdown(wait=False)
    pages = [] if draft else charts.chart_pages()
    _build.chart_html = {f"{page.path}/index.md": page.html for page in pages}

    for file in [file for file in files if _UNUSED_THEME_FILES.search(file.src_uri)]:
        files.remove(file)
    for page in pages:
        meta = {"title": page.title, "search": {"exclude": True}, "hide": ["navigation", "toc"]}
        content = f"---\n{json.dumps(meta)}\n---\n"
        inclusion = InclusionLevel.NOT_IN_NAV
        files.append(File.generated(config, f"{page.path}/index.md", content=content, inclusion=inclusion))
    return files


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    """Chart pages are too many to list, but their tab still lights up."""
    section = next(item for item in nav.items if item.title == "Charts")
    for file in files.documentation_pages():
        if file.page and file.src_uri in _build.chart_html:
            file.page.parent = section


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    try:
        return markdown and templating.render_text(markdown)
    except (TemplateError, InputError) as error:
        raise PluginError(f"{page.file.src_uri}: {error}") from error


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    return _build.chart_html.get(page.file.src_uri) or maths.render_formulas(html)


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    """The last event before MkDocs writes anything."""
    try:
        site = _build.pending_assets.result()
    except BuildError as error:
        raise PluginError(str(error)) from None
    # A service worker would hide the edits that `mkdocs serve` is there to show.
    config.extra.update(app=site.app, offline=not _build.live_reload, browsers=browsers.REQUIREMENT)
    _build.service_worker = site.service_worker
    for address, source in site.files.items():
        origin: dict[str, Any] = (
            {"abs_src_path": str(source)} if isinstance(source, Path) else {"content": source}
        )
        files.append(File.generated(config, address, **origin))


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    return _finished(output)


def on_post_template(output: str, template_name: str, config: MkDocsConfig) -> str:
    return _finished(output)


def _finished(output: str) -> str:
    for written, accessible in _ACCESSIBLE.items():
        output = output.replace(written, accessible)
    return policy.with_policy(output, live_reload=_build.live_reload)


def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    (site / ".nojekyll").touch()
    if not _build.live_reload:
        offline.write_service_worker(site, _build.service_worker)
