import json
import re

import pytest
from lxml import etree

from lexlink import InputError, limits, read
from lexlink.lexicon import Label, Translation
from lexlink.text.labels import label_kind, plain_label

WORDNET = """<LexicalResource>
<Lexicon id="en" label="Tiny" language="en" license="CC0">
<LexicalEntry id="e1"><Lemma writtenForm="bank" partOfSpeech="n"/><Form writtenForm="banks"/>
  <Sense id="bank-1" synset="s1"><SenseRelation relType="exemplifies" target="slang-1"/>
  <Example>own</Example></Sense>
</LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="shore" partOfSpeech="n"/>
  <Sense id="shore-1" synset="s1"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="slope" partOfSpeech="n"/>
  <Sense id="slope-1" synset="s2"/></LexicalEntry>
<LexicalEntry id="e4"><Lemma writtenForm="slang" partOfSpeech="n"/>
  <Sense id="slang-1" synset="s3"/></LexicalEntry>
<Synset id="s1" ili="i1" lexfile="noun.object">
  <Definition>land by water</Definition><Definition language="de">Ufer</Definition>
  <SynsetRelation relType="hypernym" target="s2"/><SynsetRelation relType="domain_topic" target="s2"/>
  <SynsetRelation relType="antonym" target="s3"/><Example>shared</Example>
</Synset>
<Synset id="s2" ili="in" lexfile="noun.Tops"><SynsetRelation relType="hyponym" target="s1"/></Synset>
<Synset id="s3" ili=""/>
</Lexicon>
<Lexicon id="sv" label="Liten" language="sv">
<LexicalEntry id="e5"><Lemma writtenForm="strand" partOfSpeech="n"/>
  <Sense id="strand-1" synset="s1"/></LexicalEntry>
</Lexicon>
</LexicalResource>"""


def test_wordnet(saved):
    book = read(saved("wn.xml", WORDNET))
    bank, _, slope, _, strand = book.senses
    assert (book.title, book.licence, book.synsets["s1"]) == ("Tiny", "CC0", ("s2",))
    assert (bank.definition, bank.synset, bank.ili, bank.pos) == ("land by water", "s1", "i1", "noun")
    assert (bank.synonyms, bank.hypernyms, bank.examples) == (("shore",), ("slope",), ("own", "shared"))
    assert bank.labels == (Label("domain", "slope"), Label("domain", "object"), Label("register", "slang"))
    assert (slope.related, slope.ili, slope.labels) == (("bank", "shore"), "", ())
    assert (strand.language, strand.synonyms, bank.translations) == ("sv", (), (Translation("strand", "sv"),))
    assert book.unmapped == {"relation antonym": 1}


def test_one_lexicon_of_several(saved):
    book = read(saved("wn.xml", WORDNET), language="swe")
    assert (book.title, book.language, [entry.lemma for entry in book.entries]) == ("Liten", "sv", ["strand"])


def form(text, lang="en", tag="form"):
    return f'<{tag} lang="{lang}"><text>{text}</text></{tag}>'


LIFT = f"""<lift version="0.13">
<entry id="a"><lexical-unit>{form("lima", "seh")}</lexical-unit><citation>{form("kulima", "seh")}</citation>
  <sense id="a1"><grammatical-info value="Verbo"/>{form("farm", tag="gloss")}{form("cultivar", "pt", "gloss")}
    <definition>{form("trabalhar a terra", "pt")}{form("work <span>the</span> land")}</definition>
    <trait name="semantic-domain-ddp4" value="6.2 Agriculture"/><relation type="Synonyms" ref="b1"/>
    <subsense id="a1a">
  <example>{form("ndalima", "seh")}<translation>{form("I farmed")}</translation></example></subsense>
  </sense></entry>
<entry id="b"><lexical-unit>{form("paza", "seh")}</lexical-unit>
  <sense id="b1">{form("hoe", tag="gloss")}</sense></entry>
<entry id="c" dateDeleted="2020-01-01"/>
</lift>"""


def test_lift(saved):
    book = read(saved("a.lift", LIFT))
    sense, _ = book.senses
    assert (book.language, book.entries[0].variants, book.notes["deleted entries left out"]) == (
        "seh",
        ("lima",),
        1,
    )
    assert (sense.id, sense.parent, sense.lemma, sense.pos) == ("a1a", "a1", "kulima", "verb")
    assert (sense.definition, sense.examples, sense.synonyms) == ("work the land", ("ndalima",), ("paza",))
    assert sense.translations == (Translation("farm", "en"), Translation("cultivar", "pt"))
    assert sense.labels == (Label("domain", "Agriculture"),)


def test_lift_in_a_chosen_language(saved):
    sense, _ = read(saved("a.lift", LIFT), target_language="pt").senses
    assert (sense.definition, sense.translations) == ("trabalhar a terra", (Translation("cultivar", "pt"),))


TOOLBOX = r"""\_sh v3.0  400  MDF 4.0

\lx ava
\ps n
\sn 1
\ge wing; side_fin
\de the wing of
  a |fv{menuko}
\dn wing blong pijin
\sd fauna
\lf Syn = aba
\se ava saba
\de a design
\sn 2
\ge fin
\ps v
\ge fly
\dt 01/Jan/2020

\lx bu
\sn 1
\ps adj
\ge big
\sn 2
\ps v
\ge grow
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_toolbox(saved, newline):
    book = read(saved("a.db", TOOLBOX.replace("\n", newline)))
    assert [(s.lemma, s.pos, s.number, s.text) for s in book.senses] == [
        ("ava", "noun", "1", "the wing of a menuko → wing; side fin"),
        ("ava", "noun", "2", "fin"),
        ("ava", "verb", "", "fly"),
        ("ava saba", "", "", "a design"),
        ("bu", "adjective", "1", "big"),
        ("bu", "verb", "2", "grow"),
    ]
    first = next(book.senses)
    assert (first.synonyms, first.labels, book.unmapped) == (
        ("aba",),
        (Label("domain", "fauna"),),
        {"\\dt": 1},
    )


def test_toolbox_markers_of_a_mapping(saved):
    mapping = saved("m.toml", 'language = "bpa"\n[markers]\ndn = "definition: bi"\nsd = ""')
    first = next(read(saved("a.db", TOOLBOX), mapping=mapping, target_language="bi").senses)
    assert (first.language, first.definition, first.translations, first.labels) == (
        "bpa",
        "wing blong pijin",
        (),
        (),
    )


def test_dmlex_tags_and_relations(saved):
    sense = {"id": "s1", "labels": ["x"], "headwordTranslations": [{"text": "sea", "labels": ["x"]}]}
    resource = {
        "langCode": "de",
        "translationLanguages": ["en"],
        "entries": [
            {"headword": "See", "partsOfSpeech": ["v"], "senses": [sense]},
            {"headword": "Meer", "senses": [{"id": "s2"}]},
        ],
        "partOfSpeechTags": [{"tag": "v", "description": "feminine noun"}],
        "labelTags": [{"tag": "x", "typeTag": "geographic"}],
        "relations": [{"type": "synonyms", "members": [{"ref": "s1"}, {"ref": "s2"}]}],
    }
    see, meer = read(saved("a.json", json.dumps(resource))).senses
    assert (see.pos, see.translations, see.synonyms, meer.synonyms) == (
        "noun",
        (Translation("sea", "en"),),
        ("Meer",),
        ("See",),
    )
    assert see.labels == (Label("region", "x"), Label("region", "x", "translation"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"langCode": "en",\n"entries": [', "line 2"),
        ('{"entries": [{"headword": 1}]}', r"entries\[0\].headword"),
    ],
)
def test_broken_dmlex(saved, text, message):
    with pytest.raises(InputError, match=message):
        read(saved("a.json", text))


@pytest.mark.parametrize("namespace", ["", ' xmlns="urn:house"'])
def test_house_xml(saved, examples, namespace):
    text = (examples / "house.xml").read_text().replace("<woerterbuch", f"<woerterbuch{namespace}")
    mapping = (
        (examples / "house.toml")
        .read_text()
        .replace('"deutsch"', "\"child::deutsch[. != 'a b' and not(@x)]\"")
    )
    book = read(saved("a.xml", text), mapping=saved("m.toml", mapping))
    assert [(entry.lemma, len(entry.senses)) for entry in book.entries] == [
        ("bank", 2),
        ("bank holiday", 1),
        ("crane", 2),
    ]
    sense = book.entries[0].senses[1]
    assert (sense.pos, sense.number, sense.indicator, sense.language) == ("noun", "2", "institution", "en")
    assert (sense.labels, sense.translations) == ((Label("domain", "finance"),), (Translation("Bank", "de"),))
    assert book.unmapped == {"<aussprache>": 1}


def test_house_xml_asks_for_a_mapping(examples):
    with pytest.raises(InputError, match=r"<woerterbuch>.*--mapping"):
        read(examples / "house.xml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[pos\n", "line 1.*broken TOML"),
        ("[xpath]\n", "no `xpath`"),
        ("[pos]\nx = 1", r"\[pos\]"),
        ('[pos]\nx = "thing"', "no known part of speech"),
        ('[labels]\nx = "topic: y"', "none of the kinds"),
        ('[markers]\nx = "glos"', "`glos` is no field"),
        ('[xpaths]\nentry = "//a"', "no XPath for `lemma`"),
        ('[xpaths]\nentry = "//a["\nlemma = "b"', "is no XPath"),
        ('[xpaths]\nentry = "//a"\nlemma = "b"', "finds no element"),
    ],
)
def test_a_bad_mapping_gets_one_line(saved, examples, text, message):
    with pytest.raises(InputError, match=message):
        read(examples / "house.xml", mapping=saved("m.toml", text))


def test_labels():
    assert [plain_label(label) for label in ("Med.", "(U.S.)", "Knitting")] == [
        "medicine",
        "united states",
        "knitting",
    ]
    assert [label_kind(label) for label in ("nieform", "też przen", "BR", "knitting")] == [
        "register",
        "register",
        "region",
        None,
    ]


def count(path, xpath):
    text = re.sub(rb"<!DOCTYPE[^>]*>", b"", path.read_bytes())
    tree = etree.fromstring(text, etree.XMLParser(collect_ids=False))
    return int(tree.xpath(f"count({xpath})", namespaces={"t": "http://www.tei-c.org/ns/1.0"}))


def translations(book):
    return sum(len(sense.translations) for sense in book.senses)


@pytest.mark.parametrize("name", ["eng-gle", "gle-pol", "mkd-bul"])
def test_freedict_counts(shared, name):
    book = read(path := shared / f"formats/tei/freedict/{name}.tei")
    assert len(book.entries) == count(path, "//t:entry")
    assert len(list(book.senses)) == count(path, "//t:sense")
    assert translations(book) == count(path, "//t:cit[@type='trans']/t:quote | //t:quote[@type='trans']")


@pytest.mark.parametrize("name", ["etym", "examples", "petit-larousse-1906"])
def test_lex0_counts(shared, name):
    book = read(path := shared / f"formats/tei/lex0/{name}.xml")
    assert len(list(book.senses)) == count(path, "//t:sense[not(t:sense) and (t:def or not(t:entry))]")


def test_wordnet_and_lift_counts(shared):
    for path in (shared / "formats/wn-lmf").glob("*.xml"):
        assert len(list(read(path).senses)) == count(path, "//LexicalEntry/Sense")
    for path in (shared / "formats/lift").glob("*.lift"):
        assert len(list(read(path).senses)) == count(path, "(//sense | //subsense)[not(subsense)]")


def test_dmlex_examples_agree_in_both_serializations(shared):
    for path in (shared / "formats/dmlex").glob("*.xml"):
        one, other = read(path), read(path.with_suffix(".json"))
        assert len(one.entries) == len(other.entries) == count(path, "//*[local-name()='entry']")
        assert len(list(one.senses)) == len(list(other.senses)) == count(path, "//*[local-name()='sense']")
        assert (
            translations(one) == translations(other) == count(path, "//*[local-name()='headwordTranslation']")
        )


@pytest.mark.parametrize("name", ["teanu", "daakaka"])
def test_toolbox_loses_no_headword_or_example(shared, name):
    book = read(path := shared / f"formats/sfm/{name}.sfm")
    text = path.read_text()
    heads = {" ".join(word.split()) for word in re.findall(r"(?m)^\\(?:lx|se) +(\S[^|\n]*)$", text)}
    assert heads <= {word for entry in book.entries for word in (entry.lemma, *entry.variants)}
    examples = {" ".join(example.split()) for example in re.findall(r"(?m)^\\xv +([^|\n]+)\n(?=\\)", text)}
    assert examples <= {example for sense in book.senses for example in sense.examples}


def test_json_on_one_line_is_limited_by_its_records(saved, monkeypatch):
    monkeypatch.setattr(limits, "RECORD", 2**18)
    entries = [{"headword": f"w{n}", "senses": [{"indicator": "x" * 500}]} for n in range(2000)]
    assert len(read(saved("a.json", json.dumps({"langCode": "en", "entries": entries}))).entries) == 2000
    with pytest.raises(InputError, match="one record is longer"):
        read(saved("b.json", json.dumps({"headword": "x" * 2**20})))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_as_it_is_saved(saved, encoding):
    entry = {"headword": "café", "senses": [{"indicator": "un établissement où l'on sert à boire"}]}
    path = saved("a.json", json.dumps(entry, ensure_ascii=False), encoding)
    assert [each.lemma for each in read(path).entries] == ["café"]


@pytest.mark.parametrize(("numbers", "order"), [((2, 1, 3), "bac"), ((1, 2, 1), "abc"), ((2, 10, 1), "cab")])
def test_a_wordnet_orders_senses_by_their_numbers_across_entries(saved, numbers, order):
    a, b, c = (f'<Sense id="{id}" synset="s" n="{n}"/>' for id, n in zip("abc", numbers, strict=True))
    entries = "".join(
        f'<LexicalEntry><Lemma writtenForm="warm" partOfSpeech="{pos}"/>{senses}</LexicalEntry>'
        for pos, senses in (("s", a + b), ("a", c))
    )
    synset = '<Synset id="s"><Definition>x</Definition></Synset>'
    book = read(saved("wn.xml", f"<LexicalResource><Lexicon>{entries}{synset}</Lexicon></LexicalResource>"))
    assert "".join(sense.id for sense in book.senses) == order
