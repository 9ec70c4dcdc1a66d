"""An English-Japanese dictionary, written in each format that people download and lexlink only reads."""

import csv
import json
import re
import struct
import zlib
from base64 import b64encode
from html import escape

from msgspec.structs import replace

import lexlink
from lexlink.pairing.meeting import turned_round

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_PLAIN = re.compile(r"\w+(?: \w+)*")  # text that no format has to escape


def written(format, source, entries, folder):
    """The path of a file with so many of the source's entries."""
    write, is_turned = WRITERS[format]
    dictionary = turned_round(source) if is_turned else source
    # Where the Japanese is the headword, it is one word.
    fit = [e for e in dictionary.entries if e.senses and all(map(_PLAIN.fullmatch, _words(e)))]
    fit = [entry for entry in fit if not (is_turned and " " in entry.lemma)]
    assert len(fit) >= entries, f"{format}: only {len(fit)} entries"
    return write(replace(dictionary, entries=fit[:: len(fit) // entries][:entries]), folder)


def _words(entry):
    return [entry.lemma, *(word.text for sense in entry.senses for word in sense.translations)]


def _meanings(entry, separator=", "):
    return [separator.join(word.text for word in sense.translations) for sense in entry.senses]


def _numbered(entry, pattern):
    return "".join(pattern.format(n, meaning) for n, meaning in enumerate(_meanings(entry), 1))


def _saved(path, *parts):
    path.write_text("".join(parts), "utf-8")
    return path


def cldf(dictionary, folder):
    numbered = list(enumerate(dictionary.entries))
    entries = [(n, "eng", entry.lemma, entry.pos) for n, entry in numbered]
    senses = [(f"{n}-{m}", text, n) for n, entry in numbered for m, text in enumerate(_meanings(entry))]
    tables = {
        "EntryTable": ("entries.csv", [("ID", "Language_ID", "Headword", "Part_Of_Speech"), *entries]),
        "SenseTable": ("senses.csv", [("ID", "Description", "Entry_ID"), *senses]),
    }
    for name, rows in tables.values():
        with (folder / name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
    described = [{"url": name, "dc:conformsTo": _TERMS + kind} for kind, (name, _) in tables.items()]
    about = {"@context": "http://www.w3.org/ns/csvw", "tables": described}
    return _saved(folder / "Dictionary-metadata.json", json.dumps(about)).parent


def jmdict(dictionary, folder):
    entries = (
        f"<entry><ent_seq>{n}</ent_seq><k_ele><keb>{entry.lemma}</keb></k_ele><r_ele><reb>よみ</reb></r_ele>"
        + _numbered(entry, "<sense><pos>&n;</pos><gloss>{1}</gloss></sense>")
        + "</entry>\n"
        for n, entry in enumerate(dictionary.entries)
    )
    head = '<!DOCTYPE JMdict [<!ENTITY n "noun (common) (futsuumeishi)">]>\n<JMdict>\n'
    return _saved(folder / "JMdict.xml", head, *entries, "</JMdict>")


def edict(dictionary, folder):
    lines = (f"{entry.lemma} [よみ] /(n) {_numbered(entry, '({0}) {1}/')}\n" for entry in dictionary.entries)
    return _saved(folder / "edict.txt", "　？？？ /EDICT/\n", *lines)


def cedict(dictionary, folder):
    lines = (f"{e.lemma} {e.lemma} [du2 yin1] /{_numbered(e, '{1}/')}\n" for e in dictionary.entries)
    return _saved(folder / "cedict.txt", "# CC-CEDICT\n", *lines)


def xdxf(dictionary, folder):
    sense = "<def><deftext><dtrn>{1}</dtrn></deftext></def>"
    articles = (
        f"<ar><k>{entry.lemma}</k><def><gr>{escape(entry.pos)}</gr>{_numbered(entry, sense)}</def></ar>\n"
        for entry in dictionary.entries
    )
    return _saved(folder / "eng-jpn.xdxf", '<xdxf lang_from="ENG" lang_to="JPN">\n', *articles, "</xdxf>")


def stardict(dictionary, folder):
    lexlink.convert(dictionary, path := folder / "eng-jpn.ifo")
    return path


def dictd(dictionary, folder):
    def number(value):
        return b64encode(value.to_bytes(6)).decode().lstrip("A") or "A"

    index, articles = [], bytearray()
    for entry in dictionary.entries:
        article = (f"{entry.lemma}\n{entry.pos}\n" + _numbered(entry, "{0}. {1}\n")).encode()
        index.append(f"{entry.lemma}\t{number(len(articles))}\t{number(len(article))}\n")
        articles += article
    (folder / "eng-jpn.dict").write_bytes(articles)
    return _saved(folder / "eng-jpn.index", *index)


def dsl(dictionary, folder):
    cards = (
        f"{entry.lemma}\n\t[m0][p]{entry.pos}[/p][/m]\n" + _numbered(entry, "\t[m1]{0}) [trn]{1}[/trn][/m]\n")
        for entry in dictionary.entries
    )
    head = '#NAME "eng-jpn"\n#INDEX_LANGUAGE "English"\n#CONTENTS_LANGUAGE "Japanese"\n\n'
    return _saved(folder / "eng-jpn.dsl", head, *cards)


def mdict(dictionary, folder):
    """Of version 2, with one block of keys and one of articles."""

    def block(data):
        return b"\2\0\0\0" + struct.pack(">I", zlib.adler32(data)) + zlib.compress(data)

    keys, articles, count = bytearray(), bytearray(), len(dictionary.entries)
    for entry in dictionary.entries:
        keys += struct.pack(">Q", len(articles)) + f"{entry.lemma}\0".encode()
        articles += f"<i>{entry.pos}</i><ol>{_numbered(entry, '<li>{1}</li>')}</ol>\0".encode()
    key_block, article_block = block(keys), block(articles)
    index = struct.pack(">Q", count) + b"\0\1a\0\0\1z\0" + struct.pack(">2Q", len(key_block), len(keys))
    counts = struct.pack(">5Q", 1, count, len(index), len(block(index)), len(key_block))
    header = '<Dictionary GeneratedByEngineVersion="2.0" Encrypted="No" Encoding="UTF-8"/>\r\n\0'
    header = header.encode("utf-16-le")
    parts = (
        struct.pack(">I", len(header)) + header + struct.pack("<I", zlib.adler32(header)),
        counts + struct.pack(">I", zlib.adler32(counts)) + block(index) + key_block,
        struct.pack(">6Q", 1, count, 16, len(article_block), len(article_block), len(articles))
        + article_block,
    )
    (path := folder / "eng-jpn.mdx").write_bytes(b"".join(parts))
    return path


# Each format's writer, and whether its headwords are the Japanese ones.
WRITERS = {
    "CLDF": (cldf, False),
    "JMdict": (jmdict, True),
    "EDICT": (edict, True),
    "CC-CEDICT": (cedict, True),
    "XDXF": (xdxf, False),
    "StarDict": (stardict, False),
    "dictd": (dictd, False),
    "DSL": (dsl, False),
    "MDict": (mdict, False),
}
