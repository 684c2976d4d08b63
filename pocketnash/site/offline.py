"""Writes the service worker, with the checksum of every file that it keeps."""

import base64
import hashlib
import json
from pathlib import Path

from pocketnash.files import files_under

_NOT_KEPT = {"sw.js", "sitemap.xml", "sitemap.xml.gz", ".nojekyll"}
PACK_SUFFIX = ".flops"  # Packs are fetched on demand, and the browser code keeps them itself.


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def offline_files(site: Path) -> list[Path]:
    """The program first and the pages last, the order in which they are saved."""
    kept = [path for path in files_under(site) if path.name not in _NOT_KEPT and path.suffix != PACK_SUFFIX]
    return sorted(kept, key=lambda path: path.suffix == ".html")


def write_service_worker(site: Path, code: str) -> None:
    entries = [
        [path.relative_to(site).as_posix(), integrity(path.read_bytes())] for path in offline_files(site)
    ]
    (site / "sw.js").write_text(f"self.FILES = {json.dumps(entries)};\n{code}", encoding="utf-8")
