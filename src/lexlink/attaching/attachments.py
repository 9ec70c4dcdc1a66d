"""The outcome of attaching an edition's translations, worked out batch by batch as it is used."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from itertools import chain, islice
from typing import BinaryIO, NamedTuple, TypeVar

from msgspec import Raw, Struct, json

from lexlink.attaching.rules import Attacher, Evidence, Outcome
from lexlink.batches import Progress, run, silent
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, suffix, whole_output
from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.ids import name_senses
from lexlink.formats.tables.sheets import protected, write_delimited, write_sheet
from lexlink.formats.wiktionary import wiktextract
from lexlink.formats.wiktionary.editions import Edition
from lexlink.formats.wiktionary.records import SKIPPED, Article, Batch, articles
from lexlink.lexicon import Lexeme
from lexlink.text.boxes import Box

GUESS_THRESHOLD = 0.8  # what a translation with no gloss needs, where an output cannot show its confidence
_OWN_FORMATS = {"wiktextract": ("jsonl",), "dbnary": ("ttl", "nt", "rdf", "jsonld")}
_ALIASES = {"json": "jsonl", "ndjson": "jsonl", "wiktextract": "jsonl", "turtle": "ttl", "dbnary": "ttl"}

Result = TypeVar("Result")


class Attachment(NamedTuple):
    """A translation and one of its senses. One that fits no sense comes once, with none."""

    lemma: str
    pos: str
    language: str
    translation: str
    target_language: str
    gloss: str
    sense: int | None  # a position in the entry, from 0
    definition: str
    confidence: float
    evidence: Evidence
    sense_id: str
    translation_id: str  # its IRI, or its line and its position there


class Summary(Struct, frozen=True):
    """`evidence` counts translations. `unsure` are the guesses that RDF leaves out."""

    method: str
    translations: int
    attached: int
    evidence: dict[str, int]
    stale: int
    unsure: int
    notes: dict[str, int]
    advice: str  # on the model, if it may do less well than it could


@dataclass(frozen=True)
class Judged:
    """The articles of a batch, and the outcome of each of their boxes."""

    articles: list[Article]
    outcomes: list[list[Outcome]]
    target_language: str | None
    guess_threshold: float
    notes: Counter[str]

    def __iter__(self) -> Iterator[tuple[Article, list[Outcome]]]:
        return zip(self.articles, self.outcomes, strict=True)

    def wanted(self, box: Box) -> Sequence[int]:
        """The positions, in their record, of a box's translations into the target language."""
        return box.into(self.target_language)

    def sure(self, outcome: Outcome) -> Sequence[int]:
        """The senses that can be given without their confidence."""
        if outcome.evidence != "translation":
            return outcome.senses
        return [
            n for n, p in zip(outcome.senses, outcome.confidences, strict=True) if p >= self.guess_threshold
        ]


@dataclass(frozen=True, repr=False, eq=False)
class Attachments:
    """Every use goes through the edition again, in flat memory; any executor must still be open then."""

    edition: Edition
    attacher: Attacher
    guess_threshold: float = GUESS_THRESHOLD
    executor: Executor | None = None
    progress: Progress = silent
    _summaries: list[Summary] = field(default_factory=list, init=False)

    def __repr__(self) -> str:
        return f"<Attachments {self.edition.path}: {self.attacher.method.name}>"

    def __iter__(self) -> Iterator[Attachment]:
        return chain.from_iterable(self.each_batch(_rows))

    def above(self, threshold: float) -> "Attachments":
        """The attachments at another threshold, for glosses and guesses alike."""
        return replace(self, attacher=replace(self.attacher, threshold=threshold), guess_threshold=threshold)

    @property
    def summary(self) -> Summary:
        if not self._summaries:
            list(self.each_batch(_nothing))
        return self._summaries[-1]

    def format_for(self, path: FilePath | None, output_format: str | None = None) -> str:
        """The format named, or the suffix's, or else the edition's own."""
        offered = (*_OWN_FORMATS[self.edition.format], *SHEET_FORMATS)
        name = (output_format or suffix(path or "")[1:] or offered[0]).lower()
        if (name := _ALIASES.get(name, name)) not in offered:
            raise UsageError(
                f"attach keeps its input's format or writes a table ({', '.join(offered)}), not {name}"
            )
        return name

    def write(self, path: FilePath, *, output_format: str | None = None) -> None:
        chosen = self.format_for(path, output_format)
        with whole_output(path, [self.edition.path]) as stream:
            self.write_stream(stream, chosen)

    def write_stream(self, stream: BinaryIO, format: str) -> None:
        if format == "jsonl":
            stream.writelines(self.each_batch(_lines))
        elif format == "xlsx":
            write_sheet(chain([Attachment._fields], self), stream, format)
        elif format in SHEET_FORMATS:
            write_sheet([Attachment._fields], stream, format)
            stream.writelines(self.each_batch(partial(_delimited, "\t" if format == "tsv" else ",")))
        else:
            from lexlink.formats.wiktionary.dbnary import write_enhancement

            write_enhancement(self.each_batch(_statements), stream, format)

    def each_batch(self, render: Callable[[Judged], Result], *, all_senses: bool = False) -> Iterator[Result]:
        """What `render` makes of each batch, in the worker that judged it."""
        notes, counts = Counter[str](), Counter[str]()
        batches = self.edition.batches(
            notes, all_senses=all_senses, executor=self.executor, progress=self.progress
        )
        first = list(islice(batches, 2))
        work = partial(_work, self.attacher, self.guess_threshold, all_senses, render)
        for result, noted, counted in run(
            work, chain(first, batches), self.executor if len(first) > 1 else None
        ):
            notes.update(noted)
            counts.update(counted)
            self.progress("Attaching", counts["records"], None)
            yield result
        if not counts.pop("records", 0) and notes[SKIPPED]:
            raise InputError(self.edition.path, "every record is broken", 1)
        attached, stale, unsure = (counts.pop(name, 0) for name in ("attached", "stale", "unsure"))
        evidence = {name: count for name, count in counts.most_common() if count}
        self._summaries.append(
            Summary(
                self.attacher.method.name,
                counts.total(),
                attached,
                evidence,
                stale,
                unsure,
                dict(notes),
                self.attacher.method.advice,
            )
        )


def lexeme_of(article: Article, *, with_ids: bool = True) -> Lexeme:
    entry = article.entry
    if with_ids:
        name_senses(entry.senses)
        name_senses(article.boxes)
    return Lexeme(entry.lemma, entry.pos, entry.senses, list(article.boxes))


def _work(
    attacher: Attacher,
    guess_threshold: float,
    all_senses: bool,
    render: Callable[[Judged], Result],
    batch: Batch,
) -> tuple[Result, Counter[str], Counter[str]]:
    notes, counts = Counter[str](), Counter[str]()
    found = list(articles(batch, notes, all_senses=all_senses))
    judged = Judged(found, [[] for _ in found], batch.options.target_language, guess_threshold, notes)
    wanted = [n for n, article in enumerate(found) if any(map(judged.wanted, article.boxes))]
    lexemes = [lexeme_of(found[n], with_ids=attacher.decisions is not None) for n in wanted]
    for n, outcomes in zip(wanted, attacher(lexemes), strict=True):
        judged.outcomes[n] = outcomes
        for box, outcome in zip(found[n].boxes, outcomes, strict=True):
            size = len(judged.wanted(box))
            counts[outcome.evidence] += size
            if outcome.senses:
                counts["attached"] += size
                if outcome.fault:
                    counts["stale"] += size
                if not judged.sure(outcome):
                    counts["unsure"] += size
    counts["records"] = len(found)
    return render(judged), notes, counts


def _nothing(judged: Judged) -> None:
    """For a pass that only counts."""


def _lines(judged: Judged) -> bytes:
    lines = []
    for article, outcomes in judged:
        attachments = {}
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            fields = {
                "senses": outcome.senses,
                "confidence": outcome.confidence,
                "evidence": outcome.evidence,
            }
            encoded = Raw(json.encode(fields))
            for position in judged.wanted(box):
                attachments[position] = encoded
        lines.append(wiktextract.annotated(article, attachments))
    return b"\n".join([*lines, b""])


def _statements(judged: Judged) -> bytes:
    from lexlink.formats.wiktionary.dbnary import statement

    lines = []
    for article, outcomes in judged:
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            for sense in judged.sure(outcome):
                meaning = (article.record.senses or [])[sense]
                for position in judged.wanted(box):
                    if meaning.id and (iri := article.words[position].iri):
                        lines.append(statement(iri, str(meaning.id)))
                    else:
                        judged.notes["links of blank nodes, which another file cannot name, left out"] += 1
    return "".join(lines).encode()


def _rows(judged: Judged) -> list[Attachment]:
    rows = []
    for article, outcomes in judged:
        entry, found = article.entry, []
        name_senses(entry.senses)
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            linked = zip(outcome.senses, outcome.confidences, strict=True)
            senses: list[tuple[int | None, str, float, Evidence, str]] = [
                (n, entry.senses[n].definition, p, outcome.evidence, entry.senses[n].id) for n, p in linked
            ]
            for position in judged.wanted(box):
                word = article.translations[position]
                id = article.words[position].iri or f"{article.line}#{position}"
                start = (
                    entry.lemma,
                    entry.pos,
                    entry.language,
                    word.text,
                    word.language,
                    box.heading or box.number,
                )
                for sense in senses or [(None, "", 0.0, outcome.evidence, "")]:
                    found.append((position, Attachment(*start, *sense, id)))
        rows += [row for _, row in sorted(found, key=lambda placed: placed[0])]
    return rows


def _delimited(delimiter: str, judged: Judged) -> bytes:
    stream = BytesIO()
    write_delimited(map(protected, _rows(judged)), stream, delimiter)
    return stream.getvalue()
