"""Runs the benchmarks against one build of the site, except those that must be given real hands."""

import os
import pkgutil
import subprocess
import sys

import benchmarks
from benchmarks.browser import built_site

PARTS = ("__main__", "browser", "record", "rooms")
OF_REAL_HANDS = ("coverage", "review", "stand_ins")

with built_site() as site:
    for module in pkgutil.iter_modules(benchmarks.__path__):
        if module.name not in (*PARTS, *OF_REAL_HANDS):
            print(f"\n# {module.name}", flush=True)
            command = [sys.executable, "-m", f"benchmarks.{module.name}"]
            subprocess.run(command, env=os.environ | {"POCKETNASH_SITE": str(site)}, check=True)
