import pytest

from lexlink import enrich, read
from lexlink.lexicon import Label, Translation
from lexlink.pairing.meeting import pair_up


def trans(text, more="", lang="pl"):
    return f'<cit type="trans" xml:lang="{lang}"><quote>{text}</quote>{more}</cit>'


def entry(lemma, body):
    return f"<entry><form><orth>{lemma}</orth></form>{body}</entry>"


def words(sense):
    return [translation.text for translation in sense.translations]


def test_subsenses_inherit_from_the_senses_above(tei):
    inner = (
        '<sense n="a"><def>of a river</def></sense><sense n="b" xml:id="b"><usg type="geo">US</usg></sense>'
    )
    outer = f'<sense n="1" xml:id="top"><usg type="dom">geog.</usg><def>a slope</def>{inner}</sense>'
    top, a, b = tei(entry("bank", f"<gramGrp><pos>n</pos></gramGrp>{outer}")).senses
    assert (top.id, top.definition, top.number) == ("top", "a slope", "1")
    assert (a.definition, a.parent_definition, a.number, a.parent) == ("of a river", "a slope", "1.a", "top")
    assert (b.id, b.pos, b.language, b.definition) == ("b", "noun", "en", "a slope")
    assert b.labels == (Label("domain", "geog."), Label("region", "US"))


def test_the_language_of_the_whole_text_may_be_the_translations(saved):
    body = entry("bank", f"<sense>{trans('Ufer', lang='de')}</sense>")
    path = saved("ding.tei", f'<TEI><text xml:lang="de"><body>{body}</body></text></TEI>')
    assert [s.language for s in read(path).senses] == [""]
    assert [(s.language, s.translations[0].language) for s in read(path, language="en").senses] == [
        ("en", "de")
    ]


def test_each_wikdict_gloss_is_a_leaf(tei):
    glosses = "<sense><def>institution</def></sense><sense><def>branch office</def></sense>"
    senses = tei(entry("bank", f"<sense>{trans('pankki')}{glosses}</sense>")).senses
    assert [(s.indicator, s.definition, words(s)) for s in senses] == [
        ("institution", "", ["pankki"]),
        ("branch office", "", ["pankki"]),
    ]


def test_nested_phrases_keep_their_translations(tei):
    idiom = f'<sense><cit type="idiom"><quote>break the bank</quote>{trans("rozbić bank")}</cit></sense>'
    compound = f'<sense><form><orth type="variant">bank holiday</orth></form>{trans("święto")}</sense>'
    related = f"<re><form><orth>bank on</orth></form><sense>{trans('polegać')}</sense></re>"
    book = tei(entry("bank", f"<sense>{trans('brzeg')}{related}</sense>{idiom}{compound}"))
    assert {e.lemma: [words(s) for s in e.senses] for e in book.entries} == {
        "bank": [["brzeg"]],
        "bank on": [["polegać"]],
        "break the bank": [["rozbić bank"]],
        "bank holiday": [["święto"]],
    }


def test_an_entry_is_split_by_part_of_speech(tei):
    senses = "".join(f"<sense><gramGrp><pos>{p}</pos></gramGrp>{trans(p)}</sense>" for p in "nvn")
    assert [(e.pos, len(e.senses)) for e in tei(entry("aid", senses)).entries] == [("noun", 2), ("verb", 1)]


def test_homonyms_take_the_headword_above(tei):
    homonyms = "".join(
        f'<entry xml:id="{p}"><gram type="pos">{p}</gram><sense><def>{p}</def></sense></entry>' for p in "nv"
    )
    found = tei(entry("aid", homonyms)).entries
    assert [(e.lemma, e.pos, e.id) for e in found] == [("aid", "noun", "n"), ("aid", "verb", "v")]


def test_labels_keep_their_level_and_gender_shows_a_noun(tei):
    below = '<gramGrp><gen>fem</gen></gramGrp><usg type="reg">ugs.</usg>'
    example = '<cit type="example"><quote>Hi <hi>there</hi>!</quote><usg type="geo">Am.</usg></cit>'
    (sense,) = tei(
        entry("a", f'<sense><usg type="hint">x</usg>{trans("Bank", below, "deu")}{example}</sense>')
    ).senses
    assert sense.translations == (
        Translation("Bank", "de", "noun", "feminine", (Label("register", "ugs.", "translation"),)),
    )
    assert (sense.indicator, sense.examples) == ("x", ("Hi there!",))
    assert sense.labels == (
        Label("grammar", "fem", "translation"),
        Label("register", "ugs.", "translation"),
        Label("region", "Am.", "example"),
    )


def test_a_target_language_is_chosen_and_the_rest_counted(tei):
    book = tei(
        entry("a", f"<sense>{trans('x')}{trans('y', lang='de')}<etym/></sense>"), target_language="ger"
    )
    assert [words(sense) for sense in book.senses] == [["y"]]
    assert book.notes == {"translations into other languages left out": 1}
    assert book.unmapped == {"<etym>": 1}


def test_repeated_ids_are_told_apart(tei):
    book = tei(entry("a", '<sense xml:id="s"><def>x</def></sense><sense xml:id="s"><def>y</def></sense>'))
    assert len({sense.id for sense in book.senses}) == 2


def test_forms_and_variants(tei):
    forms = '<form type="variant"><orth>color</orth></form><form type="inflected"><orth>colours</orth></form>'
    (found,) = tei(entry("colour", f"{forms}<def>hue</def>")).entries
    assert (found.variants, found.forms, found.senses[0].definition) == (("color",), ("colours",), "hue")


def test_a_file_of_many_chunks_loses_no_entry(tei):
    entries = [entry(f"w{n}", f"<sense><def>d{n}</def></sense>") for n in range(4000)]
    divs = "".join(f"<div>{''.join(entries[n : n + 7])}</div>" for n in range(0, 4000, 7))
    assert [sense.definition for sense in tei(divs).senses] == [f"d{n}" for n in range(4000)]


def meanings(book):
    return [(sense.lemma, sense.pos, sense.text) for sense in book.senses]


def pos(spelling):
    return f"<gramGrp><pos>{spelling}</pos></gramGrp>"


def defined(text, more=""):
    return f"<sense><def>{text}</def>{more}</sense>"


@pytest.mark.parametrize(
    ("parent", "children", "expected"),
    [
        ("<def>a tree</def>", defined("its wood"), ["a tree", "its wood"]),
        ("a tree", defined("its wood"), ["a tree", "its wood"]),
        (trans("dąb"), f"<sense>{trans('dębina')}</sense>", ["dąb", "dębina"]),
        (f"<def>a tree</def>{trans('dąb')}", defined("its wood"), ["a tree → dąb", "its wood → dąb"]),
        ("<def>of trees:</def>", defined("the tree") + defined("its wood"), ["the tree", "its wood"]),
        ('<usg type="dom">bot.</usg>', defined("the tree"), ["the tree"]),
        ("<def>a tree</def>", f"<sense>{trans('dąb')}</sense>", ["a tree → dąb"]),
    ],
)
def test_a_parent_is_a_sense_unless_it_is_a_heading(tei, parent, children, expected):
    assert [
        sense.text for sense in tei(entry("oak", f"<sense>{parent}{children}</sense>")).senses
    ] == expected


DERIVATIVE = f'<form type="derivative"><orth>slowness</orth>{pos("n")}</form>'


@pytest.mark.parametrize(
    "body",
    [
        pos("adj") + defined("not fast") + DERIVATIVE,
        pos("adj") + DERIVATIVE + defined("not fast"),
        DERIVATIVE + pos("adj") + defined("not fast"),
        pos("adj") + defined("not fast", DERIVATIVE),
        pos("adj") + defined("not fast") + f'<form type="derivative"><orth>slowness</orth></form>{pos("n")}',
        pos("adj") + defined("not fast") + pos("n"),
        "<pos>adj</pos><gen>m</gen><def>not fast</def><pos>n</pos>",
    ],
)
def test_a_derivative_lends_the_headword_nothing(tei, body):
    book = tei(entry("slow", body))
    assert (meanings(book), book.entries[0].variants) == ([("slow", "adjective", "not fast")], ())


@pytest.mark.parametrize(
    "markup",
    [
        entry("duck", pos("v") + defined("to stoop") + pos("n") + defined("a bird")),
        entry("duck", "<pos>v</pos><def>to stoop</def><pos>n</pos><def>a bird</def>"),
        entry("duck", f"<sense>{pos('v')}<def>to stoop</def>{pos('n')}<def>a bird</def></sense>"),
        "<entry><dictScrap><orth>duck</orth> <pos>v</pos> <def>to stoop</def>; <pos>n</pos> <def>a bird</def>"
        "</dictScrap></entry>",
        "<entryFree><hi><orth>duck</orth></hi> <hi><pos>v</pos></hi> <def>to stoop</def>"
        " <hi><pos>n</pos></hi>, a <hi>bird</hi></entryFree>",
    ],
)
def test_a_later_part_of_speech_holds_for_what_follows(tei, markup):
    assert meanings(tei(markup)) == [("duck", "verb", "to stoop"), ("duck", "noun", "a bird")]


def test_parts_of_speech_side_by_side_all_hold(tei):
    assert meanings(tei(entry("red", pos("adj") + pos("s") + defined("x")))) == [
        ("red", "adjective, noun", "x")
    ]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<choice><sic>teh</sic><corr>the</corr></choice> end", "the end"),
        ("<choice><reg>old</reg><orig>olde</orig></choice>", "old"),
        ("<subst><del>cold</del><add>hot</add></subst> tea", "hot tea"),
        ('some<lb break="no"/>\n  thing that is<lb/>sent', "something that is sent"),
        ('some-<lb break="no"/>thing in Anglo-<lb break="no"/>Saxon', "something in Anglo-Saxon"),
        ("kept<note>rare</note>back<!-- x --> now", "kept back now"),
        ('<oRef type="cap"/> or <oRef>~</oRef>s or <oRef>salted</oRef>', "Salt or salts or salted"),
    ],
)
def test_running_text(tei, markup, text):
    assert [sense.definition for sense in tei(entry("salt", defined(markup))).senses] == [text]


@pytest.mark.parametrize(
    ("orth", "lemma"),
    [
        ("<orth><oRef/> cellar</orth>", "salt cellar"),
        ("<orth>rock ~</orth>", "rock salt"),
        ('<orth extent="suff" expand="salty">-y</orth>', "salty"),
        ('<orth extent="suffix">-less</orth>', "saltless"),
        ('<orth extent="pref">de-</orth>', "desalt"),
    ],
)
def test_shortened_headwords_are_written_out(tei, orth, lemma):
    book = tei(entry("salt", f"{defined('x')}<re><form>{orth}</form>{defined('y')}</re>"))
    assert [(each.lemma, each.under) for each in book.entries] == [("salt", ""), (lemma, "salt")]


@pytest.mark.parametrize(
    "markup", ['<cit><quote type="trans">Haus</quote></cit>', '<cit xml:lang="de"><quote>Haus</quote></cit>']
)
def test_an_untyped_citation_may_be_a_translation(tei, markup):
    [sense] = tei(entry("house", f"<sense>{markup}<cit><quote>my house</quote></cit></sense>")).senses
    assert (words(sense), sense.examples) == (["Haus"], ("my house",))


def whole(body, language="", title=""):
    header = f"<teiHeader><titleStmt><title>{title}</title></titleStmt></teiHeader>"
    return f'<TEI>{header}<text xml:lang="{language}"><body>{body}</body></text></TEI>'


def test_the_short_definitions_of_a_bilingual_are_translations(saved):
    prose = "grand animal que l'on élève pour son lait"
    body = entry("goat", defined("chèvre, bouc (mâle, adulte)")) * 2 + entry("cow", defined(prose))
    for name, text in [
        ("eng-fra.tei", whole(body)),
        ("a.tei", whole(body, title="English-French FreeDict Dictionary")),
        ("a.tei", whole(body.replace("<sense>", '<sense xml:lang="fr">'), "en")),
    ]:
        goat, _, cow = read(saved(name, text)).senses
        assert goat.translations == (Translation("chèvre", "fr"), Translation("bouc (mâle, adulte)", "fr"))
        assert (goat.language, goat.definition, cow.definition) == ("en", "", prose)
    assert not any(sense.translations for sense in read(saved("new-old.tei", whole(body, "en"))).senses)


def test_the_name_of_a_file_overrules_the_language_of_its_whole_text(saved):
    body = entry("dog", '<sense><cit type="trans"><quote>kutya</quote></cit></sense>')
    book = read(saved("eng-hun.tei", whole(body, "de")))
    assert [(s.language, s.translations[0].language) for s in book.senses] == [("en", "hu")]
    assert book.notes == {"entries tagged de read as en, by the name or the title": 1}


@pytest.mark.parametrize("idiom", ["Fine!", "the fine"])
def test_an_idiom_does_not_pair_as_its_headword(tei, idiom):
    phrase = f'<sense><cit type="idiom"><quote>{idiom}</quote>{trans("no dobra")}</cit></sense>'
    book = tei(entry("fine", f"<sense>{trans('dobry')}</sense>{phrase}"))
    [lexeme] = pair_up(book, tei(entry("fine", defined("good"))))
    assert [words(sense) for sense in lexeme.left] == [["dobry"]]


def test_additions_stay_with_a_meaning_that_has_no_element_of_its_own(saved, tmp_path):
    path = saved(
        "a.tei", whole(entry("duck", "<pos>v</pos><def>to stoop</def><pos>n</pos><def>a bird</def>"))
    )
    other = saved(
        "b.csv", "lemma,pos,definition,examples\nduck,v,to stoop,duck down\nduck,n,a bird,a wild duck\n"
    )
    for output in (tmp_path / "once.tei", tmp_path / "twice.tei"):
        enrich(path, other, fields=["examples"], method="first").write(output)
        path = output
        added = [(s.text, [addition.text for addition in s.additions]) for s in read(path).senses]
        assert added == [("to stoop", ["duck down"]), ("a bird", ["a wild duck"])]


def test_the_plural_of_a_translation_is_no_translation(tei):
    plural = '<form type="infl"><orth type="pl">tiez</orth></form>'
    [sense] = tei(entry("maison", f"<sense>{trans('ti', plural)}</sense>")).senses
    assert words(sense) == ["ti"]
