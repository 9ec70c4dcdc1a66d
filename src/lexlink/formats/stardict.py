"""Writing StarDict, which GoldenDict, KOReader and sdcv read."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from html import escape
from pathlib import Path

from lexlink.errors import LexlinkError, UsageError
from lexlink.files import COMPRESSIONS, FilePath, check_output, open_input, whole_output
from lexlink.formats.marks import TRACE, credit_line
from lexlink.formats.printed import printed, printed_word, transcription
from lexlink.formats.word_labels import entry_gender_labels, loose_labels
from lexlink.lexicon import Dictionary, Entry, Label, Sense

SIGNATURE = "Written by lexlink."
KEY = "After a word: /pronunciation/ {grammar} [usage]."  # it also tells the reader to look for these
_MAGIC = "StarDict's dict ifo file"
_LONGEST_KEY = 255  # bytes


def write_files(dictionary: Dictionary, path: FilePath, inputs: Iterable[FilePath | None] = ()) -> None:
    """Write the .ifo at `path`, and its .idx, .dict and .syn beside it."""
    ifo, inputs = Path(path), [*dictionary.files, *inputs]
    if ifo.suffix.lower() in COMPRESSIONS:
        raise UsageError(
            f"{path}: StarDict is several files, which its readers take uncompressed; end in .ifo"
        )
    base = ifo.with_suffix("") if ifo.suffix.lower() == ".ifo" else ifo
    # Readers take these before the plain files, and would show an older dictionary.
    for shadow in (Path(f"{base}.dict.dz"), Path(f"{base}.idx.gz")):
        if shadow.exists():
            raise LexlinkError(
                f"{shadow}: this would hide the new dictionary; remove it or name another output"
            )
    if not _is_ifo(Path(f"{base}.ifo")):
        for companion in (Path(f"{base}{ending}") for ending in (".dict", ".idx", ".syn")):
            check_output(companion, inputs)
            if companion.exists():
                raise LexlinkError(
                    f"{companion}: this belongs to no StarDict dictionary here, and would be replaced;"
                    " remove it or name another output"
                )
    files = _files(dictionary, dictionary.title or base.name)
    # All are written in full before any takes its place, and the .ifo does so last.
    with ExitStack() as stack:
        for suffix, data in files.items():
            stream = stack.enter_context(whole_output(f"{base}{suffix}", inputs))
            stream.write(data)
            stream.flush()


def losses(dictionary: Dictionary) -> dict[str, int]:
    """A translation's part of speech goes without saying where it is the headword's."""
    other = sum(
        any(word.pos not in ("", sense.pos) for word in sense.translations)
        for sense in dictionary.senses
        if sense.pos
    )
    return {"parts of speech of translations": other}


def _is_ifo(path: Path) -> bool:
    if not path.is_file():
        return False
    with open_input(path) as stream:
        return _MAGIC.encode() in stream.read(100)


def _files(dictionary: Dictionary, title: str) -> dict[str, bytes]:
    articles: dict[bytes, list[Entry]] = defaultdict(list)
    for entry in dictionary.entries:
        if key := _key(entry.lemma):
            articles[key].append(entry)
    index, body, others = bytearray(), bytearray(), set()
    for n, key in enumerate(sorted(articles, key=_order)):
        text = "\n\n".join(map(_entry, articles[key])).replace("\0", "").encode(errors="replace")
        index += key + struct.pack(">xII", len(body), len(text))
        body += text
        spellings = {_key(word) for entry in articles[key] for word in entry.variants + entry.forms}
        others |= {(spelling, n) for spelling in spellings - {key, b""}}
    synonyms = sorted(others, key=lambda other: (_order(other[0]), other[1]))
    facts = {
        "version": "3.0.0",
        "bookname": " ".join(title.split()),
        "wordcount": len(articles),
        "synwordcount": len(synonyms),
        "idxfilesize": len(index),
        "sametypesequence": "m",  # plain text; sdcv would show the tags of HTML
        "description": escape(" ".join(_description(dictionary).split()), quote=False),
    }
    lines = [
        _MAGIC,
        *(f"{name}={value}" for name, value in facts.items() if value != 0),
        "",
    ]
    return {
        ".ifo": "\n".join(lines).encode(errors="replace"),
        ".idx": bytes(index),
        ".dict": bytes(body),
        ".syn": b"".join(key + struct.pack(">xI", n) for key, n in synonyms),
    }


def _description(dictionary: Dictionary) -> str:
    """StarDict has no other place for languages, which tell a line of translations from a definition."""
    targets = {word.language for sense in dictionary.senses for word in sense.translations} or {"none"}
    target = targets.pop() if len(targets) == 1 else ""
    languages = f"Headwords: {dictionary.language or 'und'}. Translations: {target or 'und'}."
    key, credits = KEY if _describes_words(dictionary) else "", map(credit_line, dictionary.credits)
    return " ".join([dictionary.licence, SIGNATURE, languages, key, *credits])


def _describes_words(dictionary: Dictionary) -> bool:
    return any(entry.gender or entry.pronunciation for entry in dictionary.entries) or any(
        sense.example_translations or any(w.gender or w.labels or w.pronunciation for w in sense.translations)
        for sense in dictionary.senses
    )


def _key(word: str) -> bytes:
    data = " ".join(word.replace("\0", "").split()).encode(errors="replace")
    return data[:_LONGEST_KEY].decode(errors="ignore").encode()


def _order(key: bytes) -> tuple[bytes, bytes]:
    """The order that readers search by: ASCII letters without their case, then the bytes."""
    return key.lower(), key


def _entry(entry: Entry) -> str:
    grammar = ", ".join(filter(None, (entry.pos, entry.gender)))
    head = " ".join(filter(None, (grammar, transcription(entry.pronunciation, "/[" if grammar else "/"))))
    lines, in_head = [head] if head else [], entry_gender_labels(entry)
    for n, sense in enumerate(entry.senses, 1):
        number = f"{n}. " if len(entry.senses) > 1 else ""
        lines.append(number + f"\n{' ' * len(number)}".join(filter(None, _lines(sense, in_head))))
    return "\n".join(lines)


def _translated(quoted: str, text: str, sense: Sense) -> str:
    translations = " | ".join(dict.fromkeys(each.text for each in sense.translations_of(text)))
    return f"{quoted} → {translations}" if translations else quoted


def _lines(sense: Sense, in_head: list[Label]) -> Iterator[str]:
    sure = {each.text: f" ({each.confidence:.0%})" for each in sense.additions if each.field == TRACE}
    loose = [label for label in loose_labels(sense) if label not in in_head]
    labels = ", ".join(label.text for label in loose if label.level == "sense")
    translations = ", ".join(printed_word(word) + sure.get(word.text, "") for word in sense.translations)
    notes = ", ".join(dict.fromkeys(label.text for label in loose if label.level != "sense"))
    yield " ".join(filter(None, (labels and f"[{labels}]", translations, notes and f"({notes})")))
    yield " — ".join(filter(None, (sense.indicator, sense.definition)))
    translated = {each.example for each in sense.example_translations}
    bare = [text for text in sense.collocates if text not in translated]
    for sign, words in (("=", sense.synonyms), ("+", bare)):
        yield f"{sign} {', '.join(words)}" if words else ""
    yield from (
        _translated(f"+ {text}", text, sense)
        for text in dict.fromkeys(sense.collocates)
        if text in translated
    )
    yield from (_translated(f"“{example}”", example, sense) for example in dict.fromkeys(sense.examples))
    for added in sense.additions:
        if added.field != TRACE:
            yield f"{printed(added)} ({added.field} from {added.source}, {added.confidence:.0%})"
