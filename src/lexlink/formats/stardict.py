"""Writing StarDict, which GoldenDict, KOReader and sdcv read."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from html import escape
from pathlib import Path

from lexlink.errors import LexlinkError, UsageError
from lexlink.files import COMPRESSIONS, FilePath, check_output, open_input, whole_output
from lexlink.formats.marks import TRACE
from lexlink.lexicon import Dictionary, Entry, Sense

SIGNATURE = "Written by lexlink."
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
    return f"{dictionary.licence} {SIGNATURE} {languages}"


def _key(word: str) -> bytes:
    data = " ".join(word.replace("\0", "").split()).encode(errors="replace")
    return data[:_LONGEST_KEY].decode(errors="ignore").encode()


def _order(key: bytes) -> tuple[bytes, bytes]:
    """The order that readers search by: ASCII letters without their case, then the bytes."""
    return key.lower(), key


def _entry(entry: Entry) -> str:
    lines = [entry.pos] if entry.pos else []
    for n, sense in enumerate(entry.senses, 1):
        number = f"{n}. " if len(entry.senses) > 1 else ""
        lines.append(number + f"\n{' ' * len(number)}".join(filter(None, _lines(sense))))
    return "\n".join(lines)


def _lines(sense: Sense) -> Iterator[str]:
    sure = {each.text: f" ({each.confidence:.0%})" for each in sense.additions if each.field == TRACE}
    labels = ", ".join(label.text for label in sense.labels if label.level == "sense")
    translations = ", ".join(word.text + sure.get(word.text, "") for word in sense.translations)
    notes = ", ".join(dict.fromkeys(label.text for label in sense.labels if label.level != "sense"))
    yield " ".join(filter(None, (labels and f"[{labels}]", translations, notes and f"({notes})")))
    yield " — ".join(filter(None, (sense.indicator, sense.definition)))
    for sign, words in (("=", sense.synonyms), ("+", sense.collocates)):
        yield f"{sign} {', '.join(words)}" if words else ""
    yield from (f"“{example}”" for example in sense.examples)
    for added in sense.additions:
        if added.field != TRACE:
            yield f"{added.text} ({added.field} from {added.source}, {added.confidence:.0%})"
