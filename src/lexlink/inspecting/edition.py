"""How many of an edition's translations have glosses and numbers: Table 1 of Tchechmedjiev et al. (2014)."""

from collections import Counter

from lexlink.files import FilePath
from lexlink.formats.options import ReadOptions
from lexlink.formats.wiktionary.editions import Edition
from lexlink.formats.wiktionary.records import articles

COLUMNS = ("entries", "senses", "translations", "glosses", "text", "sense_number", "text_and_sense_number")


def gloss_table(path: FilePath, options: ReadOptions) -> tuple[dict[str, int], Counter[str]]:
    """Entries, senses, translations and those with each kind of gloss; and the translations by language."""
    counts, notes, languages = dict.fromkeys(COLUMNS, 0), Counter[str](), Counter[str]()
    for batch in Edition(path, options).batches(notes, all_senses=True):
        for article in articles(batch, notes, all_senses=True):
            if (article.entry.senses or article.boxes) and not article.record.page:
                counts["entries"] += 1
                counts["senses"] += len(article.entry.senses)
            for box in article.boxes:
                members = box.into(options.target_language)
                languages.update(article.translations[n].language for n in members)
                text, number = bool(box.indicator), bool(box.number)
                for name, holds in zip(
                    COLUMNS[2:], (True, text or number, text, number, text and number), strict=True
                ):
                    counts[name] += len(members) * holds
    return counts, languages
