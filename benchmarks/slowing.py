"""A slower processor for a whole browser, as a stand-in for a phone.

Chromium's own throttling leaves workers at full speed. This stops all the browser's processes for most of
every few milliseconds instead, and so needs Linux or macOS.
"""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser

_RUN_SECONDS = 0.002


@contextmanager
def slowed(browser: Browser, times: float) -> Iterator[None]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    # Playwright starts a browser as the leader of its own group of processes.
    (group,) = (process["id"] for process in processes if process["type"] == "browser")
    over = threading.Event()

    def interrupt() -> None:
        owed = 0.0  # A sleep is never exact, so each pause makes up for the ones before.
        while not over.is_set():
            started = time.perf_counter()
            time.sleep(_RUN_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            stopped = time.perf_counter()
            owed += (times - 1) * (stopped - started)
            time.sleep(max(owed, 0))
            owed -= time.perf_counter() - stopped
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=interrupt)
    if times > 1:
        thread.start()
    try:
        yield
    finally:
        over.set()
        if times > 1:
            thread.join()
