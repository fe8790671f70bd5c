"""Writes `programs/scrabble/words-ru.txt`. See `docs/word-lists.md` for the packages that it needs."""

import re
from pathlib import Path

import pymorphy3  # type: ignore[import-not-found, import-untyped, unused-ignore]

HERE = Path(__file__).resolve().parent
OUTPUT = HERE.parents[1] / "programs" / "scrabble" / "words-ru.txt"

# OpenCorpora's tags for names, places, firms, brands, abbreviations, slang, misspellings and made-up forms.
UNWANTED = {"Name", "Surn", "Patr", "Init", "Geox", "Orgn", "Trad", "Abbr", "Slng", "Infr", "Erro", "Dist", "Hypo"}
DICTIONARY_FORM = 0


def nouns() -> set[str]:
    dictionary = pymorphy3.MorphAnalyzer().dictionary
    found = set()
    for word, (paradigm, form) in dictionary.words.iteritems():
        if form == DICTIONARY_FORM:
            tag = dictionary.build_tag_info(paradigm, form)
            if tag.POS == "NOUN" and not tag.grammemes & UNWANTED:
                found.add(word.replace("ё", "е"))
    return {word for word in found if re.fullmatch("[а-я]{2,15}", word)}


if __name__ == "__main__":
    left_out = set((HERE / "left-out-ru.txt").read_text(encoding="utf-8").split())
    OUTPUT.write_text("".join(f"{word}\n" for word in sorted(nouns() - left_out)), encoding="utf-8", newline="\n")
