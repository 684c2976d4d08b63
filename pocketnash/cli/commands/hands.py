"""`pocketnash hands`."""

import sys
from collections import Counter, defaultdict
from typing import Annotated

import typer
from rich import box
from rich.table import Table
from rich.text import Text

from pocketnash.cli.common import AsJson, app, console, print_json
from pocketnash.cli.histories import HistoryFiles, printable, read_histories, skip_line
from pocketnash.cli.review import graded, print_grades
from pycore import api
from pycore.api.request import Json
from pycore.errors import InputError, quoted
from pycore.hands.tournaments import Tournament, winnings

_NAMES_OFFERED = 10


@app.command("hands")
def hands(
    files: HistoryFiles,
    hero: Annotated[
        str, typer.Option("--hero", "--player", help="Which player you are, where a history does not say.")
    ] = "",
    as_phh: Annotated[bool, typer.Option("--phh", help="Print the hands in the PHH format.")] = False,
    grade: Annotated[bool, typer.Option("--grade", help="Grade the decisions too.")] = False,
    payouts: Annotated[
        str, typer.Option(help='The prizes that tournament hands play for, as "50/30/20".')
    ] = "",
    players_left: Annotated[str, typer.Option(help="Players in the whole tournament, if more.")] = "",
    average: Annotated[str, typer.Option(help="The whole tournament's average stack.")] = "",
    bounty: Annotated[str, typer.Option(help="On each player, where a history shows none.")] = "",
    progressive: Annotated[
        bool, typer.Option("--progressive", help="A knockout pays half a bounty.")
    ] = False,
    rake: Annotated[
        str, typer.Option(help="Of cash hands, as 0.05 or 5%, if not the one that they show.")
    ] = "",
    rake_cap: Annotated[str, typer.Option(help="The most that the rake takes, in big blinds.")] = "",
    as_json: AsJson = False,
) -> None:
    """Read hand histories, check every hand, and list those that are skipped."""
    if as_phh and as_json:
        raise InputError("Choose one of --json and --phh.")
    if as_phh and grade:
        raise InputError("The PHH format has no place for grades. Choose one of --grade and --phh.")
    if payouts and not grade:
        raise InputError("Payouts count only in grades. Add --grade.")
    if (players_left or average or bounty or progressive) and not payouts:
        raise InputError("--players-left, --average, --bounty and --progressive need --payouts.")
    if (rake and not grade) or (rake_cap and not rake):
        raise InputError("--rake needs --grade, and --rake-cap needs --rake.")
    result = read_histories(files, hero)
    skipped = result["skipped"]
    if hero:
        _check_hero(hero, result["hands"])
    prizes = {"payouts": payouts, "players_left": players_left, "average": average, "bounty": bounty}
    grades = (
        graded(result, prizes, progressive, {"rake": rake, "rake_cap": rake_cap} if rake else None)
        if grade
        else {}
    )
    if as_json:
        print_json({key: result[key] for key in ("hands", "tournaments", "skipped", "counts")} | grades)
    elif as_phh:
        sys.stdout.buffer.write(api.call("hands.phh", {"hands": result["hands"]})["text"].encode())
        sys.stderr.writelines(f"{skip_line(entry)}\n" for entry in skipped)
    else:
        _print_summary(result)
        if grade:
            print_grades(grades)


def _check_hero(hero: str, records: list[Json]) -> None:
    names = Counter(player["name"] for hand in records for player in hand["players"])
    if names and hero not in names:
        likeliest = ", ".join(quoted(name) for name, _ in names.most_common(_NAMES_OFFERED))
        raise InputError(
            f"No player in these hands is named {quoted(hero)}. The most frequent are {likeliest}."
        )


def _print_summary(result: Json) -> None:
    counts = result["counts"]
    read = f"{counts['read']:,} hand{'' if counts['read'] == 1 else 's'} read"
    console.print(f"{read}, {counts['duplicates']:,} repeated, {counts['skipped']:,} skipped", style="bold")
    if result["hands"]:
        console.print(_games_table(result["hands"]))
    if heroless := sum(hand["hero"] is None for hand in result["hands"]):
        console.print(f"Hands without a hero: {heroless:,}. Say which player you are with --hero NAME.")
    if result["tournaments"]:
        console.print(_tournaments_table(result["tournaments"]))
    for entry in result["skipped"]:
        console.print(skip_line(entry), soft_wrap=True)


def _games_table(records: list[Json]) -> Table:
    games = defaultdict(list)
    for hand in records:
        stakes = f"{hand['small_blind']:,}/{hand['big_blind']:,} {hand['currency']}".strip()
        games[hand["site"], stakes if hand["tournament"] is None else "Tournament chips"].append(hand)
    table = Table("Site", "Game", box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("Hands", justify="right")
    table.add_column("Hero's result", justify="right")
    for (site, game), played in sorted(games.items()):
        results = [hand["players"][hand["hero"]]["result"] for hand in played if hand["hero"] is not None]
        total = f"{round(sum(results), 2) + 0:+,.2f}".removesuffix(".00") if results else "-"
        table.add_row(printable(site), printable(game), f"{len(played):,}", total)
    return table


def _tournaments_table(tournaments: list[Tournament]) -> Table:
    table = Table("Tournament", box=box.SIMPLE_HEAD, pad_edge=False)
    for head in ("Cost", "Place", "Won"):
        table.add_column(head, justify="right")
    for one in tournaments:
        place = "playing" if one["place"] is None else f"{one['place']:,}" if one["place"] else "-"
        cost, won = (f"{value:,.2f} {one['currency']}".strip() for value in (one["cost"], winnings(one)))
        name, won = f"{one['key']} {one['name']}", " + ".join(filter(None, (won, one["other_prize"])))
        table.add_row(Text(printable(name)), cost, place, Text(printable(won)))
    return table
