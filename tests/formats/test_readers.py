import json
import re

import pytest
from lxml import etree

from lexlink import InputError, convert, limits, read
from lexlink.lexicon import Dictionary, Entry, Label, Sense, Translation
from lexlink.text.labels import label_kind, plain_label
from lexlink.text.sense_numbers import number_key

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
        (Translation("sea", "en", labels=(Label("region", "x", "translation"),)),),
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
        assert len(list(read(path).senses)) == count(path, "(//sense | //subsense)[not(subsense) or gloss]")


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


def lift(saved, *entries):
    return read(saved("a.lift", f"<lift>{''.join(f'<entry>{entry}</entry>' for entry in entries)}</lift>"))


def test_a_lift_headword_is_in_ordinary_writing(saved):
    sound, phonetic = form("chai.wav", "sw-Zxxx-x-audio"), form("tʃai", "sw-fonipa")
    example = f"<example>{sound}{phonetic}{form('chai moto', 'sw')}</example>"
    sense = f"<sense>{form('tea', tag='gloss')}{example}</sense>"
    book = lift(
        saved,
        f"<lexical-unit>{phonetic}{form('chai', 'sw')}</lexical-unit><citation>{sound}</citation>{sense}",
        f"<lexical-unit>{sound}{phonetic}</lexical-unit>{sense}",
    )
    assert [(entry.lemma, entry.variants) for entry in book.entries] == [("chai", ()), ("tʃai", ())]
    assert (book.language, next(book.senses).examples) == ("sw", ("chai moto",))


def test_lift_senses_follow_their_order_and_a_parent_is_one(saved):
    def sense(gloss, order, inner="", tag="sense"):
        return f'<{tag} order="{order}">{form(gloss, tag="gloss")}{inner}</{tag}>'

    senses = sense("handle", 10) + sense("arm", 2, sense("sleeve", 0, tag="subsense")) + sense("***", 11)
    book = lift(saved, f"<lexical-unit>{form('mkono', 'sw')}</lexical-unit>{senses}")
    assert [each.text for each in book.senses] == ["arm", "sleeve", "handle", ""]


@pytest.mark.parametrize("start", ["\\lx_Tno tano", "\\lx tano\n\\lx_Tno tano", "\\lx\n\\lx_Tno tano"])
def test_toolbox_markers_that_name_their_language(saved, start):
    fields = "\\ps_en noun\n\\g_Eng heron\n\\g_fr héron\n\\d_en a bird\n\\x_Tno Tano ia.\n\\x_en A heron.\n"
    first, second = read(saved("a.sfm", f"\\_sh v3.0\n{start}\n{fields}\n{start}\n\\d_en a tide\n")).senses
    assert (first.lemma, first.pos, first.definition, first.examples) == (
        "tano",
        "noun",
        "a bird",
        ("Tano ia.",),
    )
    assert first.translations == (Translation("heron", "en"), Translation("héron", "fr"))
    assert (second.lemma, second.definition) == ("tano", "a tide")


def test_dictionaria_lexicons_have_their_definitions(shared):
    for path in (shared / "formats/sfm").glob("*.sfm"):
        senses = list(read(path).senses)
        assert sum(bool(sense.definition) for sense in senses) > 0.95 * len(senses) > 0, path


def test_wiktextract_stubs_are_no_senses_and_synonyms_go_to_theirs(saved):
    def word(text, **more):
        return {"word": text, **more}

    senses = [{"glosses": [gloss], "sense_index": str(n)} for n, gloss in enumerate(["a seat", "a firm"], 1)]
    synonyms = [
        word("Sitz", sense_index="1"),
        word("Haus", sense_index="1, 2"),
        word("Kasse", sense="a firm"),
    ]
    records = [
        word(
            "Bank",
            senses=senses,
            synonyms=[*synonyms, word("Ding")],
            hypernyms=[word("Möbel", sense_index=1)],
        ),
        word("Ofen", senses=[{"glosses": ["a stove"]}], synonyms=[word("Herd")]),
        word("Stummel", senses=[{"tags": ["no-gloss"]}], synonyms=[word("Rest")]),
    ]
    book = read(saved("a.jsonl", "\n".join(map(json.dumps, records))))
    assert [(sense.synonyms, sense.hypernyms) for sense in book.senses] == [
        (("Sitz", "Haus"), ("Möbel",)),
        (("Haus", "Kasse"), ()),
        (("Herd",), ()),
    ]
    assert book.notes == {
        "synonyms that name no sense left out": 1,
        "redirects and senses without a gloss left out": 1,
    }


@pytest.mark.parametrize(
    ("numbers", "parents"),
    [
        ("1 1.a 1.a.i 1.a.ii 1.a.iv 1.a.v", "- 1 1.a 1.a 1.a 1.a"),
        ("I I.1 II II.1 III", "- I - II -"),
        ("1 1h 1i 1j", "- 1 1 1"),
    ],
)
def test_roman_numerals_number_siblings(saved, numbers, parents):
    senses = [{"glosses": [f"sense {number}"], "sense_index": number} for number in numbers.split()]
    book = read(saved("a.jsonl", json.dumps({"word": "pied", "senses": senses})))
    assert [sense.parent or "-" for sense in book.senses] == parents.split()
    assert sorted(numbers.split(), key=number_key) == numbers.split()


@pytest.mark.parametrize("numbers", [("2", "5"), (None, None)])
def test_dmlex_homographs_stay_apart(saved, tmp_path, numbers):
    entries = [
        {"headword": "bat", "senses": [{"indicator": hint}]} | ({"homographNumber": number} if number else {})
        for hint, number in zip(("club", "mammal"), numbers, strict=True)
    ]
    convert(
        saved("a.json", json.dumps({"langCode": "en", "entries": entries})), output := tmp_path / "b.json"
    )
    written = [entry["homographNumber"] for entry in json.loads(output.read_bytes())["entries"]]
    assert written == (list(numbers) if all(numbers) else ["1", "2"])


@pytest.mark.parametrize(
    ("suffix", "lost"),
    [
        ("csv", {"title", "licence", "homograph numbers"}),
        ("json", {"licence"}),
        ("tei", {"homograph numbers"}),
        ("ttl", {"homograph numbers"}),
        ("ifo", {"homograph numbers", "id"}),
    ],
)
def test_what_a_format_cannot_hold_of_a_whole_dictionary(tmp_path, suffix, lost):
    entry = Entry("bat", senses=[Sense(definition="a club")], homograph="1")
    assert (
        convert(Dictionary([entry], title="Bats", licence="CC0"), tmp_path / f"a.{suffix}").lost.keys()
        == lost
    )


def test_house_xml_has_parents_and_line_breaks(saved):
    mapping = saved("m.toml", '[xpaths]\nentry = "//e"\nlemma = "hw"\nsense = "s"\ndefinition = "d"\n')
    text = "<book><e><hw>oak</hw><s><d>a tree<br/>with acorns</d><s><d>its wood</d></s></s></e></book>"
    book = read(saved("a.xml", text), mapping=mapping)
    assert [sense.definition for sense in book.senses] == ["a tree with acorns", "its wood"]
