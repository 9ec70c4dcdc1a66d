"""Dictionaries whose articles are running text."""

import gzip
import logging
import struct
import sys
import zlib

import pytest

from lexlink import InputError, LexlinkError, convert, read
from lexlink.formats.articles import littre, webster
from lexlink.formats.articles.article import Article
from lexlink.formats.articles.markup import marked_lines
from lexlink.formats.articles.plain import plain_lines
from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary


def entries_of(*articles):
    reader = ArticleReader(ReadOptions(), Dictionary())
    return [entry for article in articles for entry in reader.entries_of(article)]


def outline(entries):
    return " / ".join(f"{e.pos}: " + " | ".join(sense.text for sense in e.senses) for e in entries)


TWO_CLASSES = "noun: skin | boat / verb: shout"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("noun\n1. skin\n2. boat\nverb\n1. shout", TWO_CLASSES),
        ("bark [bɑːk] n. 1. skin 2. boat v. 1. shout 2. strip", f"{TWO_CLASSES} | strip"),
        ('bark\n  n 1: skin; "an oak bark"\n  2: boat [syn: barque]\n  v 1: shout', TWO_CLASSES),
        ("I\n1. n\n1) skin\n2) (Naut.) boat\nII v shout", TWO_CLASSES),
        ("noun\n1 skin\n2 boat\nverb\n3 shout", TWO_CLASSES),
        ("noun\n• skin\n• boat\nverb\n• shout", TWO_CLASSES),
        ("n. ① skin ② boat\nvi. shout", TWO_CLASSES),
        ("skin\n2. boat", ": skin | boat"),
        ("1. skin\n2. a) boat b) ship", ": skin | boat | ship"),
        ("1. skin\n- oak bark\n- elm bark\n2. boat", ": skin; - oak bark; - elm bark | boat"),
        ("2 pieces of wood", ": 2 pieces of wood"),
        ("a boat of 1850. It has 3) masts", ": a boat of 1850. It has 3) masts"),
        ("bark of a tree", ": bark of a tree"),
        ("bark", ": bark"),
        ("1. noun\n2. number", ": noun | number"),
    ],
)
def test_plain_text_is_split_by_its_numbering(text, expected):
    assert outline(entries_of(Article(["bark"], plain_lines(text)))) == expected


@pytest.mark.parametrize(
    "html",
    [
        "<b>bark</b><sup>1</sup> <i>noun</i><ol><li>skin<li>boat</ol><i>verb</i><ol><li>shout</li></ol>",
        "<h2>bark</h2><i>n.</i> <b>1</b>skin <span class='ex'>oak bark</span>"
        " <b>2</b>boat <i>v.</i> <b>1</b>shout",
        "<p><font color=green>noun</font></p><p><b>1.</b> skin</p><p><b>2.</b> boat</p><i>verb</i> shout",
        "<style>p {}</style><span class=pos>n</span><span class=phon>bak</span><div class=sense>skin</div>"
        "<div class=sense><!-- rare -->boat</div><span class=pos>v</span><div class=sense>shout</div>",
    ],
)
def test_html_is_split_and_its_markup_dropped(html):
    assert outline(entries_of(Article(["bark"], marked_lines(html)))) == TWO_CLASSES


def test_a_word_class_in_a_sentence_is_a_word():
    html = "a word such as a <i>verb</i> or H<sub>2</sub>O"
    assert outline(entries_of(Article(["part"], marked_lines(html)))) == ": a word such as a verb or H2O"


WEBSTER = """Keel \\Keel\\ (k[=e]l), n.; pl. {Keels}. [Cf. Icel. kj["o]ll. See
   {Cool}.]
   The spine of a ship; as, an even keel. [Obs.] --Shak.
   [1913 Webster]

         Her keel had struck a rock.              --Pope.
   [1913 Webster]

   Note: It is of oak.

   2. (A["e]ronautics)
      (a) A fin.
      (b) A girder, made in
          1900. It is light.
          [1913 Webster]

   {False keel}, a plank below the keel.
      [1913 Webster] Keelage
"""


def test_webster():
    keel, phrase = entries_of(*webster.articles(["False keel", "Keel"], WEBSTER))
    assert (keel.lemma, outline([keel])) == (
        "keel",
        "noun: The spine of a ship | A fin. | A girder, made in 1900. It is light.",
    )
    assert keel.senses[0].examples == ("an even keel.", "Her keel had struck a rock.")
    assert [label.text for sense in keel.senses[:2] for label in sense.labels] == ["Obs.", "Aëronautics"]
    assert (phrase.lemma, phrase.under, outline([phrase])) == (
        "False keel",
        "keel",
        ": a plank below the keel.",
    )


def test_littre():
    markup = (
        "<i><small>(a-lé, lée) adj.</small></i>\n\n<b>1°</b> Terme de marine. Qui a des ailes. \n"
        '<span foreground="#0000CD">Un ailé</span>, <span foreground="#B22222">HUGO</span>.\n'
        "    Cheval ailé, Pégase."
        "\n\n<b>2°</b> S. m. Un oiseau.\n\n<b><big>SYNONYME</big></b>\n\n    1° LÉGER."
    )
    entries = entries_of(littre.article(["AILE, EE", "AILÉ", "AILÉ, ÉE"], markup))
    assert (entries[0].lemma, outline(entries)) == ("ailé", "adjective: Qui a des ailes. / noun: Un oiseau.")
    assert entries[0].senses[0].examples == ("Un ailé", "Cheval ailé, Pégase.")


def test_littre_without_numbers_and_with_a_summary():
    plain = "\n    Espèce de civière.\n    Boyart à bras.\n    Terme de mer. Partie de charpente."
    assert (
        outline(entries_of(littre.article(["BOYART"], plain)))
        == ": Espèce de civière. | Partie de charpente."
    )
    twice = "\n<b>1°</b> Vent.\n<b>2°</b> Air.\n<b>1°</b> Grand vent.\n<b>2°</b> Air frais."
    assert outline(entries_of(littre.article(["SOUFFLE"], twice))) == ": Grand vent. | Air frais."


def test_websters_phrases():
    text = "Sow \\Sow\\, n.\n   A pig.\n\n   {Sow bug}, or\n\n   {Sow louse}, a slater."
    text += "\n\n   {Sow thistle}, {Sonchus}."
    _, bug, thistle = entries_of(*webster.articles(["Sow"], text))
    assert (bug.variants, outline([bug, thistle])) == (("Sow louse",), ": a slater. / : Sonchus.")


def test_xdxf_needs_no_extra(saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyglossary", None)
    logical = (
        "<ar><k>bank<opt>s</opt></k><def><gr>n</gr><def><deftext><dtrn>берег</dtrn></deftext>"
        "<ex><ex_orig>river bank</ex_orig><ex_tran>берег реки</ex_tran></ex></def>"
        "<def><deftext><dtrn>банк</dtrn></deftext></def></def></ar>"
    )
    visual = "<ar><k>bat</k>\n<tr>bæt</tr>\n<abr>n</abr>\n1) бита, ракетка\n2) <abr>зоол.</abr> мышь</ar>"
    text = f'<xdxf lang_from="ENG" lang_to="RUS"><full_name>Toy</full_name>{logical}{visual}</xdxf>'
    dictionary = read(saved("dict.xdxf", text))
    assert outline(dictionary.entries) == "noun: берег | банк / noun: бита; ракетка | мышь"
    first = next(dictionary.senses)
    assert (first.lemma, first.examples, first.translations[0].language) == ("bank", ("river bank",), "ru")
    assert (dictionary.title, dictionary.language) == ("Toy", "en")


def test_without_the_extra_it_is_named(saved, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("pyglossary.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "pyglossary", None)
    with pytest.raises(LexlinkError, match="`glossaries` extra"):
        read(saved("a.dsl", "bank\n\tberg\n"))


def stardict(folder, articles, types="m", aliases=()):
    """The articles lie in the opposite order to the index's, as they may."""
    body, places = b"", {}
    for word, text in reversed(articles.items()):
        places[word] = struct.pack(">xII", len(body), len(text.encode()))
        body += text.encode()
    keys = [(word, word) for word in articles] + list(aliases)
    (folder / "a.idx").write_bytes(b"".join(key.encode() + places[word] for key, word in keys))
    (folder / "a.dict.dz").write_bytes(gzip.compress(body))
    facts = f"version=2.4.2\nbookname=English-German\nwordcount={len(keys)}\nsametypesequence={types}\n"
    (folder / "a.ifo").write_text(f"StarDict's dict ifo file\n{facts}")
    return folder / "a.ifo"


@pytest.mark.parametrize("name", ["a.ifo", "a.idx", "a.dict.dz"])
def test_stardict(tmp_path, name):
    articles = {"bank": "baŋk\0<i>n</i><ol><li>Ufer, Rand</li><li>Bank</li></ol>", "bat": "bat\0Schläger"}
    hook, logger = sys.excepthook, logging.getLoggerClass()
    stardict(tmp_path, articles, "th", aliases=[("banks", "bank")])
    dictionary = read(tmp_path / name)
    assert outline(dictionary.entries) == ": Schläger / noun: Ufer; Rand | Bank"
    assert (dictionary.language, dictionary.entries[1].variants) == ("en", ("banks",))
    assert {word.language for sense in dictionary.senses for word in sense.translations} == {"de"}
    assert (sys.excepthook, logging.getLoggerClass()) == (hook, logger)


@pytest.mark.parametrize(
    ("name", "kept", "message"),
    [("a.idx", 15, "index .* cut short"), ("a.idx", 13, "cut short"), ("a.dict.dz", 20, "cut short")],
)
def test_a_stardict_that_is_cut_short(tmp_path, name, kept, message, capsys):
    path = stardict(tmp_path, {"bank": "Ufer", "bat": "Schläger"})
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:kept])
    with pytest.raises(InputError, match=message):
        read(path)
    assert capsys.readouterr() == ("", "")


def test_a_missing_part_is_named(tmp_path):
    path = stardict(tmp_path, {"bank": "Ufer"})
    (tmp_path / "a.idx").unlink()
    with pytest.raises(InputError, match=r"a\.idx.* is missing"):
        read(path)


@pytest.mark.parametrize("name", ["english.csv", "english-french.csv", "english-spanish.tei"])
def test_our_own_stardict_reads_back(examples, tmp_path, name):
    def said(dictionary):
        return sorted((s.lemma, s.pos, s.language, s.text, s.synonyms, s.examples) for s in dictionary.senses)

    convert(examples / name, tmp_path / "a.ifo")
    assert said(read(tmp_path / "a.ifo")) == said(read(examples / name))


def test_dictd(tmp_path):
    digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    texts = {
        "00databaseshort": "00-database-short\n English-French Toy\n",
        "st john": "St. John /sn/\n1. Jean\n2. {Saint-Jean}, fête\n",
    }
    index, body = "", b""
    for key, text in texts.items():
        index += f"{key}\t{digits[len(body)]}\t{digits[len(text.encode())]}\n"
        body += text.encode()
    (tmp_path / "a.index").write_text(index)
    (tmp_path / "a.dict").write_bytes(body)
    dictionary = read(tmp_path / "a.index")
    assert outline(dictionary.entries) == ": Jean | Saint-Jean; fête"
    assert (dictionary.entries[0].lemma, dictionary.language) == ("St. John", "en")


DSL = """#NAME "Toy"
#INDEX_LANGUAGE "English"
#CONTENTS_LANGUAGE "Russian"

{to }colo(u)r
\t\\[[t]kʌlə[/t]\\] {{a remark
for editors}}
\t[m0][b]1.[/b] [p]n[/p][/m]
\t[m1]1) [trn]цвет, оттенок[/trn][/m]
\t[m2][*][ex]bright ~ — яркий цвет[/ex][/*][/m]
\t[m1]2) [p]муз.[/p] [trn]тембр[/trn][/m]
\t[m0][b]2.[/b] [p]v[/p] [trn]красить[/trn][/m]
\t@ off ~
\t[m1]нездоровый[/m]
\t@
"""


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8", "utf-8-sig"])
def test_dsl(saved, encoding):
    dictionary = read(saved("a.dsl", DSL.replace("\n", "\r\n"), encoding))
    assert outline(dictionary.entries) == "noun: цвет; оттенок | тембр / verb: красить / : нездоровый"
    noun, _, phrase = dictionary.entries
    assert (noun.lemma, noun.variants, phrase.lemma, phrase.under) == (
        "colour",
        ("color",),
        "off colour",
        "colour",
    )
    assert noun.senses[0].examples == ("bright colour — яркий цвет",)
    assert [label.text for label in noun.senses[1].labels] == ["муз."]


def test_dsl_includes_only_from_its_folder(saved):
    saved("in/more.dsl", "bat\n\tбита\n")
    saved("outside.dsl", "cat\n\tкот\n")
    assert len(read(saved("in/a.dsl", '#INCLUDE "more.dsl"\nbank\n\tберег\n')).entries) == 2
    with pytest.raises(InputError, match=r"line 1: the included .* is no file in this file's folder"):
        read(saved("in/b.dsl", '#INCLUDE "..\\\\outside.dsl"\nbank\n\tберег\n'))


def test_dsl_with_broken_markup(saved):
    path = saved("a.dsl", "bank\n\tберег\nbat\n\tбита [m1\n")
    with pytest.raises(InputError, match="line 3: the article's markup is broken"):
        read(path)
    assert read(path, skip_broken=True).notes == {"broken articles left out": 1}


def mdx(articles):
    """An MDict file of version 2, with one block of keys and one of articles."""

    def block(data):
        return b"\2\0\0\0" + struct.pack(">I", zlib.adler32(data)) + zlib.compress(data)

    header = '<Dictionary GeneratedByEngineVersion="2.0" Encrypted="No" Encoding="UTF-8" Title="Toy"/>\r\n\0'
    header = header.encode("utf-16-le")
    keys, records = b"", b""
    for word, text in articles.items():
        keys += struct.pack(">Q", len(records)) + word.encode() + b"\0"
        records += text.encode() + b"\0"
    info = (
        struct.pack(">Q", len(articles)) + b"\0\1a\0\0\1z\0" + struct.pack(">QQ", len(block(keys)), len(keys))
    )
    counts = struct.pack(">5Q", 1, len(articles), len(info), len(block(info)), len(block(keys)))
    sizes = struct.pack(">6Q", 1, len(articles), 16, len(block(records)), len(block(records)), len(records))
    start = struct.pack(">I", len(header)) + header + struct.pack("<I", zlib.adler32(header))
    middle = counts + struct.pack(">I", zlib.adler32(counts)) + block(info) + block(keys)
    return start + middle + sizes + block(records)


def test_mdict(tmp_path):
    data = mdx(
        {
            "bark": "<i>n.</i><ol><li>the skin of a tree</li><li>a small boat</li></ol>",
            "barque": "@@@LINK=bark",
        }
    )
    (path := tmp_path / "a.mdx").write_bytes(data)
    dictionary = read(path)
    assert outline(dictionary.entries) == "noun: the skin of a tree | a small boat"
    assert (dictionary.title, dictionary.entries[0].variants) == ("Toy", ("barque",))
    path.write_bytes(data[:-9])
    with pytest.raises(InputError, match="damaged or cut short"):
        read(path)
