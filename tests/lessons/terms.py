"""The words that a beginner cannot be expected to know: the glossary's, with their other names."""

import re

from pocketnash.site.templating import DOCS

_GLOSSARY = (DOCS / "learn/glossary.md").read_text("utf-8")
_HEADWORDS = re.findall(r"^\[?(.+?)(?:\]\(.*\))?\n: ", _GLOSSARY, re.MULTILINE)
# These are explained inside another word's entry.
WITHIN_ENTRIES = (
    *("c-bet", "Nash", "expected value", "IP", "OOP", "out of position", "merged", "two-tone", "rainbow"),
    *("suited", "shove", "jam", "trips", "dry", "wet", "UTG", "LJ", "HJ", "CO", "BTN", "SB", "lojack"),
    *("hijack", "cutoff", "button", "small blind", "big blind", "pocket pair", "bluff", "draw", "stack"),
)
GLOSSARY_TERMS = {term.lower() for term in (*_HEADWORDS, *WITHIN_ENTRIES)}


def used(terms, text):
    """Those of the terms that the text has, in any form: "Seats" as "seat", and "Open" as "opened"."""
    forms = {
        term: rf"(?<![\w-]){re.escape(term.removesuffix('s'))}(s|es|e?d|ing|er)?(?![\w-])" for term in terms
    }
    return {term for term, form in forms.items() if re.search(form, text, re.IGNORECASE)}
