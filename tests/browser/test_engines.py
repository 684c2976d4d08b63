"""The main path in Firefox and in WebKit: first online, then with the server stopped."""

import gzip
import re
import shutil

import pytest

from benchmarks.browser import serving
from pocketnash.site.offline import write_service_worker
from pycore import api
from tests.browser import engines
from tests.browser.hands.page import ROWS, SAMPLES

TABLE = {"stacks": "7,13,21", "payouts": "50,30,20"}
HANDS = len(re.findall(r"^\[", SAMPLES, re.MULTILINE))

# Selenium has no way to a download that works in both browsers, so the link's file is read in the page.
_CATCH_DOWNLOAD = """const { createObjectURL } = URL;
window.downloaded = new Promise((resolve) => {
    URL.createObjectURL = (blob) => (resolve(blob), (URL.createObjectURL = createObjectURL)(blob));
});
HTMLAnchorElement.prototype.click = () => delete HTMLAnchorElement.prototype.click;"""
_READ_DOWNLOAD = (
    "return downloaded.then((blob) => blob.arrayBuffer()).then((bytes) => [...new Uint8Array(bytes)])"
)


@pytest.fixture(scope="module")
def site_without_charts(site, tmp_path_factory):
    """Their many pages would only make saving slower."""
    folder = tmp_path_factory.mktemp("engines") / "site"
    shutil.copytree(site, folder, ignore=shutil.ignore_patterns("charts", "*.flops"))
    write_service_worker(folder, (folder / "sw.js").read_text("utf-8").split("\n", 1)[1])
    return folder


def solve_push_fold(window):
    window.load("tools/push-fold/#stacks={stacks}&payouts={payouts}".format(**TABLE))
    pushes = api.call("pushfold.solve", TABLE)["nodes"][0]["percent"]
    window.find("[data-phase=done]", f"{pushes:.1f}%")


def play_a_hand(window):
    window.open("train/#drill=pushfold&players=3&stack=8&seed=1")
    window.click("pn-play[data-phase=deciding] [data-option=fold]")
    window.find("pn-play[data-phase=over]")


def import_hands(window, folder):
    (folder / "hands.phhs").write_text(SAMPLES, "utf-8")
    window.open("hands/")
    window.choose("input[name=files]", folder / "hands.phhs")
    window.find(".pn-import-summary", f"Imported {HANDS} hands")
    window.find(ROWS)


def erase(window):
    window.click("pn-your-data button", "Erase everything")
    window.click("pn-your-data .pn-danger")
    window.find(".pn-held", "no hands")


def back_up_and_restore(window, folder):
    window.open("settings/")
    held = window.find(".pn-held", f"{HANDS} imported hands").text
    assert "1 trainer hand" in held
    window.driver.execute_script(_CATCH_DOWNLOAD)
    window.click("pn-your-data button", "Export a backup")
    backup = folder / "backup.jsonl.gz"
    backup.write_bytes(bytes(window.driver.execute_script(_READ_DOWNLOAD)))
    assert len(gzip.decompress(backup.read_bytes()).splitlines()) > HANDS
    erase(window)
    window.choose("pn-your-data input[type=file]", backup)
    window.find(".pn-held", held)


def use_the_site(window, folder):
    solve_push_fold(window)
    play_a_hand(window)
    import_hands(window, folder)
    back_up_and_restore(window, folder)
    erase(window)
    assert window.faults() == []


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_a_solve_a_hand_an_import_and_a_backup_online_and_offline(
    engine, site_without_charts, tmp_path, monkeypatch
):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with engine(tmp_path) as driver:
        with serving(site_without_charts) as server:
            window = engines.Window(driver, server.url)
            use_the_site(window, tmp_path)
            window.find(".pn-offline[data-status=ready]")
        use_the_site(window, tmp_path)
