"""The library's packs, against the files that they are made of."""

import json
import shutil

from pocketnash.paths import DATA
from pocketnash.site.offline import offline_files
from pocketnash.site.packs import library_packs
from pycore.postflop.library.shelf import Shelf, entry_file


def unpacked(pack):
    start = 4 + int.from_bytes(pack.content[:4], "little")
    files = {}
    for name, size in json.loads(pack.content[4:start]):
        files[name], start = pack.content[start : start + size], start + size
    assert start == len(pack.content)
    return files


def test_each_spot_has_one_pack_with_all_of_its_entries():
    packs = library_packs()
    assert list(packs) == [f"library/{name}" for name in Shelf().spots]
    for folder, pack in packs.items():
        assert unpacked(pack) == {path.name: path.read_bytes() for path in (DATA / folder).glob("*.flop")}


def test_a_damaged_entry_is_left_out_and_the_address_changes(tmp_path):
    shelf = Shelf()
    spot = next(iter(shelf.spots.values()))
    shutil.copytree(DATA / "library", tmp_path / "library")
    damaged = tmp_path / entry_file(spot, shelf.flops[0])
    damaged.write_bytes(damaged.read_bytes()[:-1])
    before, after = library_packs(), library_packs(tmp_path)
    changed = [folder for folder in before if before[folder].address != after[folder].address]
    assert changed == [f"library/{spot.name}"]
    assert set(unpacked(before[changed[0]])) - set(unpacked(after[changed[0]])) == {damaged.name}


def test_packs_are_in_the_site_and_outside_the_offline_set(site):
    addresses = {site / pack.address for pack in library_packs().values()}
    assert set(site.rglob("*.flops")) == addresses
    assert not addresses & set(offline_files(site))
    assert not list(site.rglob("*.flop"))
