"""An edition in parts that can be judged apart: whole pages, with what the other parts say of their words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain, groupby, islice, repeat
from typing import NamedTuple

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from lexlink import limits
from lexlink.attaching.concordance import Known, Survey, known_in_each, survey, tell_uses
from lexlink.batches import Progress, run_if_many, silent
from lexlink.formats.ids import name_senses
from lexlink.formats.wiktionary.editions import Edition
from lexlink.formats.wiktionary.records import Article, Batch, articles, senses_of
from lexlink.lexicon import Lexeme
from lexlink.text.boxes import OnPage

PAGE = 24  # entries; a longer run of one headword counts as several pages
_SAMPLE = 1000  # entries with translations, among ten times as many records at the start of an edition
_WORTH_A_PASS = 0.02  # the share of the sample's translations that must have to be guessed


class Part(NamedTuple):
    batch: Batch
    known: Known


class Read(NamedTuple):
    """A record, and its entry as the methods see it."""

    article: Article
    lexeme: Lexeme


class _Headword(Struct, frozen=True):
    word: str | None = None
    lang_code: str | None = None


_headword = json.Decoder(_Headword).decode


def parts(
    edition: Edition,
    notes: Counter[str],
    *,
    with_uses: bool = True,
    all_senses: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Iterator[Part]:
    """An edition with many translations to guess is read twice: first for where else it uses them."""

    def batches(notes: Counter[str]) -> Iterator[Batch]:
        return edition.batches(notes, all_senses=all_senses, executor=executor, progress=progress)

    def surveys() -> Iterator[Survey]:
        for done, each in enumerate(run_if_many(_survey, _whole_pages(batches(Counter())), executor)):
            progress("Surveying", done, None)
            yield each

    def sampled() -> Iterator[Batch]:
        for batch in coming:
            opening.append(batch)
            yield batch

    coming, opening = batches(notes), list[Batch]()
    is_worth = with_uses and _has_much_to_guess(sampled())
    pages = _whole_pages(chain(opening, coming))
    yield from map(Part, pages, known_in_each(surveys()) if is_worth else repeat({}))


def _has_much_to_guess(batches: Iterable[Batch]) -> bool:
    records = islice((article for batch in batches for article in articles(batch, Counter())), 10 * _SAMPLE)
    sample = survey(islice((_lexeme(article) for article in records if article.boxes), _SAMPLE))
    return len(sample.asked) > _WORTH_A_PASS * len(sample.uses)


def read(part: Part, notes: Counter[str], *, all_senses: bool = False) -> Iterator[Read]:
    """Every record of a part."""
    for page in _pages(articles(part.batch, notes, all_senses=all_senses)):
        if len(page) > 1 and any(article.boxes for article in page):
            for article in page:
                article.entry.senses = article.entry.senses or senses_of(
                    article.record, article.entry, article.line
                )
        lexemes = tuple(map(_lexeme, page))
        for position, (article, own) in enumerate(zip(page, lexemes, strict=True)):
            tell_uses(own, part.known)
            if len(page) > 1:
                own = OnPage(own.lemma, own.pos, own.left, own.right, page=lexemes, position=position)
            yield Read(article, own)


def read_all(edition: Edition, notes: Counter[str]) -> Iterator[Read]:
    return chain.from_iterable(read(part, notes) for part in parts(edition, notes))


def with_ids(lexeme: Lexeme) -> Lexeme:
    name_senses(lexeme.left)
    name_senses(lexeme.right)
    return lexeme


def _lexeme(article: Article) -> Lexeme:
    entry = article.entry
    return Lexeme(entry.lemma, entry.pos, entry.senses, list(article.boxes))


def _survey(batch: Batch) -> Survey:
    return survey(_lexeme(article) for article in articles(batch, Counter()) if article.boxes)


def _pages(records: Iterable[Article]) -> Iterator[list[Article]]:
    """Runs of one headword. A record that stands for a whole page has all of its senses already."""
    for _, same in groupby(records, lambda article: (article.record.word, article.record.lang_code)):
        while page := list(islice(same, PAGE)):
            if page[0].record.word and not any(article.record.page for article in page):
                yield page
            else:
                yield from ([article] for article in page)


def _whole_pages(batches: Iterable[Batch]) -> Iterator[Batch]:
    """The batches, each with its last page moved on to the next, where that page may go on."""
    held: Batch | None = None
    for batch in batches:
        if held:
            data = held.data.removesuffix(b"" if held.in_file else b"\n")
            cut = _last_page(data)
            if len(data) - cut > limits.RECORD:  # no real page is so long
                yield held
            else:
                if cut:
                    yield replace(held, data=data[: cut - 1])
                start = held.start + data.count(b"\n", 0, cut)
                batch = replace(batch, start=start, data=data[cut:] + b"\n" + batch.data)
        held = batch
    if held:
        yield held


def _last_page(data: bytes) -> int:
    """Where the line starts that opens the last page."""
    starts: list[int] = []
    last, end = None, len(data)
    while end > 0:
        start = data.rfind(b"\n", 0, end) + 1
        try:
            headword = _headword(data[start:end].removeprefix(b"\xef\xbb\xbf"))
        except (DecodeError, ValueError, RecursionError):
            pass  # blank, or broken and dealt with where it is read
        else:
            if starts and headword != last:
                break
            last = headword
            starts.append(start)
        end = start - 1
    return starts[(len(starts) - 1) % PAGE] if starts else data.rfind(b"\n") + 1
