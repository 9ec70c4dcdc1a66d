"""An edition and a target language, as a bilingual dictionary."""

from collections import Counter
from typing import NamedTuple

from lexlink.attaching.attachments import Attachments
from lexlink.attaching.judging import Judged
from lexlink.attaching.methods import METHODS
from lexlink.attaching.rules import Attacher
from lexlink.batches import Progress, silent
from lexlink.errors import InputError
from lexlink.formats.ids import name_senses
from lexlink.formats.wiktionary.dictionary import leave_out_stubs, whole_entry
from lexlink.formats.wiktionary.editions import Edition
from lexlink.formats.wiktionary.words import described
from lexlink.formats.word_labels import distinct_words, with_genders
from lexlink.lexicon import Dictionary, Entry, Sense, Translation


class _Read(NamedTuple):
    entries: list[Entry]
    pages: list[Entry]  # these repeat the senses of their entries


def read_bilingual(edition: Edition, progress: Progress = silent) -> Dictionary:
    """Every entry, with its translations under their senses.

    Those that fit no sense, or are unsure guesses, make senses of their own at the entry's end.
    """
    method = METHODS.get()
    attachments = Attachments(edition, Attacher(method, method.threshold), progress=progress)
    batches = list(attachments.each_batch(_entries, all_senses=True))
    entries = [entry for batch in batches for entry in batch.entries]
    dictionary = Dictionary(entries, path=edition.path, format=edition.format, stamps=edition.stamps)
    if pages := [page for batch in batches for page in batch.pages]:
        _hand_over(pages, dictionary)
    if not attachments.summary.translations:
        cause = f"it has no translations into {edition.options.target_language}"
        raise InputError(edition.path, cause, "in the whole file")
    dictionary.entries = with_genders(dictionary.entries, dictionary.senses)
    dictionary.notes.update(attachments.summary.notes)
    dictionary.language = Counter(entry.language for entry in dictionary.entries).most_common(1)[0][0]
    if repeats := name_senses(list(dictionary.senses)):
        dictionary.notes["repeated ids told apart"] += repeats
    return dictionary


def _hand_over(pages: list[Entry], dictionary: Dictionary) -> None:
    """The entries' senses take over their pages' translations. What is left of a page is an entry."""
    by_id = {sense.id: sense for sense in dictionary.senses if sense.id}
    for page in pages:
        for sense in page.senses:
            if own := by_id.get(sense.id):
                own.translations = distinct_words(own.translations + sense.translations)
        page.senses = [sense for sense in page.senses if sense.id not in by_id]
    dictionary.entries += [page for page in pages if page.senses]


def _entries(judged: Judged) -> _Read:
    read = _Read([], [])
    for article, outcomes in judged:
        entry = whole_entry(article, judged.notes)
        attached: dict[int, list[Translation]] = {}
        loose: dict[str, list[Translation]] = {}
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            words = [
                described(word, article.words[n])
                for n in judged.wanted(box)
                if (word := article.translations[n]).text
            ]
            senses = judged.sure(outcome)
            for n in senses:
                attached.setdefault(n, []).extend(words)
            if words and not senses:
                loose.setdefault(box.indicator, []).extend(words)
                judged.notes["translations kept apart, with no sure sense"] += len(words)
        for n, words in attached.items():
            entry.senses[n].translations = distinct_words(words)
        for gloss, words in loose.items():
            sense = Sense(lemma=entry.lemma, pos=entry.pos, language=entry.language, indicator=gloss)
            sense.translations = distinct_words(words)
            entry.senses.append(sense)
        leave_out_stubs(entry, judged.notes)
        if entry.senses:
            (read.pages if article.record.page else read.entries).append(entry)
    return read
