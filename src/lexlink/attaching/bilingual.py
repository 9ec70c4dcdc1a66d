"""An edition and a target language, as a bilingual dictionary."""

from collections import Counter

from lexlink.attaching.attachments import Attachments, Judged
from lexlink.attaching.methods import METHODS
from lexlink.attaching.rules import Attacher
from lexlink.batches import Progress, silent
from lexlink.errors import InputError
from lexlink.formats.ids import name_senses
from lexlink.formats.wiktionary.editions import Edition
from lexlink.formats.wiktionary.records import whole_entry
from lexlink.lexicon import Dictionary, Entry, Sense, Translation


def read_bilingual(edition: Edition, progress: Progress = silent) -> Dictionary:
    """Every entry, with its translations under their senses.

    Those that fit no sense, or are unsure guesses, make senses of their own at the entry's end.
    """
    method = METHODS.get()
    attachments = Attachments(edition, Attacher(method, method.threshold), progress=progress)
    found = [pair for batch in attachments.each_batch(_entries, all_senses=True) for pair in batch]
    dictionary = Dictionary(
        [entry for entry, page in found if not page], path=edition.path, format=edition.format
    )
    # A page repeats the senses of its entries, which take over its translations.
    if pages := [entry for entry, page in found if page]:
        by_id = {sense.id: sense for sense in dictionary.senses if sense.id}
        for page in pages:
            for sense in page.senses:
                if own := by_id.get(sense.id):
                    own.translations = tuple(dict.fromkeys(own.translations + sense.translations))
            page.senses = [sense for sense in page.senses if sense.id not in by_id]
        dictionary.entries += [page for page in pages if page.senses]
    if not attachments.summary.translations:
        cause = f"it has no translations into {edition.options.target_language}"
        raise InputError(edition.path, cause, "in the whole file")
    dictionary.notes.update(attachments.summary.notes)
    dictionary.language = Counter(entry.language for entry in dictionary.entries).most_common(1)[0][0]
    if repeats := name_senses(list(dictionary.senses)):
        dictionary.notes["repeated ids told apart"] += repeats
    return dictionary


def _entries(judged: Judged) -> list[tuple[Entry, bool]]:
    found = []
    for article, outcomes in judged:
        entry = whole_entry(article)
        loose: dict[str, list[Translation]] = {}
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            words = [word for n in judged.wanted(box) if (word := article.translations[n]).text]
            for n in (senses := judged.sure(outcome)):
                entry.senses[n].translations = tuple(dict.fromkeys([*entry.senses[n].translations, *words]))
            if words and not senses:
                loose.setdefault(box.indicator, []).extend(words)
                judged.notes["translations kept apart, with no sure sense"] += len(words)
        for gloss, words in loose.items():
            entry.senses.append(
                Sense("", entry.lemma, entry.pos, entry.language, "", gloss, tuple(dict.fromkeys(words)))
            )
        if entry.senses:
            found.append((entry, article.record.page))
    return found
