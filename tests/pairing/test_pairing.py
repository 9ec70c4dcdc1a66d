import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexlink
from lexlink import limits
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import from_gold
from lexlink.errors import InputError
from lexlink.formats.links import read_links
from lexlink.lexicon import Dictionary, Entry, Sense, Translation
from lexlink.pairing.meeting import NothingSharedError, pair_up, turned_round, turned_side


def entry(text, language="", variants=(), **fields):
    """`bank:noun` is an entry with one sense, whose id is that text."""
    lemma, _, pos = text.partition(":")
    return Entry(lemma, pos, language, [Sense(text, lemma, pos, language, **fields)], variants=variants)


def book(*entries, language=""):
    return Dictionary([entry(e, language) if isinstance(e, str) else e for e in entries], language)


def into(*words, language="", pos=""):
    return {"translations": tuple(Translation(word, language, pos) for word in words)}


def pairs(left, right):
    grid = Grid(pair_up(left, right))
    return {(grid.left[i].id, grid.right[j].id) for i, j in zip(grid.row, grid.column, strict=True)}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("run:verb", "to run"),
        ("run sth.:verb", "to run:verb"),
        ("abolish:verb", "abolish sth."),
        ("Earth:noun", "earth:noun"),
        ("Paris:noun", "Paris:proper noun"),
        ("bank:noun", "bank²:Subst."),
        ("bank:noun", "bank:xyz"),
        ("email:noun", "e-mail:noun"),
        ("kick the bucket:verb", "kick the bucket:phrase"),
        ("two:adjective", "two:numeral"),
    ],
)
def test_what_pairs(one, other):
    assert pairs(book(one), book(other)) == {(one, other)}


def test_the_dress_of_a_headword_shows_a_verb():
    right = book("to run", "run sth.")
    assert pairs(book("run:noun", "run:verb"), right) == {("run:verb", "to run"), ("run:verb", "run sth.")}
    assert pairs(book("date:verb", "to date:adverb"), book("to date")) == {("to date:adverb", "to date")}


def test_a_missing_part_of_speech_joins_lexemes_but_bars_the_rest():
    left, right = book("bank:noun", "bank:verb"), book("bank:noun", "bank")
    [lexeme] = pair_up(left, right)
    assert (lexeme.pos, lexeme.barred) == ("", ((1, 0),))


def test_translations_show_a_missing_part_of_speech():
    right = book(entry("bank", **into("Ufer", pos="noun")))
    assert pairs(book("bank:noun", "bank:verb"), right) == {("bank:noun", "bank")}


def test_case_is_no_wall_but_a_name_is_not_a_common_noun():
    both = book("Pole:noun", "pole:noun")
    assert len(pairs(both, both)) == 4
    assert pairs(book("bush:noun"), book("Bush:proper noun", "bush:noun")) == {("bush:noun", "bush:noun")}


def test_variants_pair_once():
    left, right = (
        book(entry("colour:noun", variants=("color",))),
        book(entry("color:noun", variants=("colour",))),
    )
    assert len(pair_up(left, right)) == 1
    assert len(pairs(left, book("color:noun", "colour:noun"))) == 2


def test_headword_languages_are_never_crossed():
    mixed = book(entry("gift:noun", "en"), entry("Gift:noun", "de"), entry("house:noun", "en"))
    assert pairs(mixed, book("gift:noun", language="en-GB")) == {("gift:noun", "gift:noun")}
    assert ("Gift:noun", "gift:noun") not in pairs(mixed, book("gift:noun", "house:noun"))


def test_a_file_that_declares_its_translations_language_still_pairs():
    right = book(entry("bank:noun", "de", **into("Ufer", language="de")))
    assert pairs(book("bank:noun", language="en"), right) == {("bank:noun", "bank:noun")}


@pytest.mark.parametrize(
    ("left", "right", "cause"),
    [
        (book("gift", language="en"), book("Gift", language="de"), r"different languages \(en and de\)"),
        (book("bank:noun"), book("bank:verb"), "noun against verb"),
        (book("bank"), book("берег"), "may be in different languages"),
        (book("bank"), book(), "has no senses"),
        (
            book(entry("talo", "fi", **into("house", language="en"))),
            book(entry("dom", "pl", **into("house", language="en"))),
            "pivot",
        ),
    ],
)
def test_nothing_shared_names_the_cause(left, right, cause):
    with pytest.raises(NothingSharedError, match=cause):
        pair_up(left, right)


@pytest.mark.parametrize("language", ["", "tkw"])
@pytest.mark.parametrize("as_definitions", [False, True])
def test_the_other_way_pairs_through_glosses(language, as_definitions):
    glosses = {"pine:adjective": "big, large", "moe:noun": "a house", "~le:verb": "to go (away)"}
    said = (lambda text: {"definition": text}) if as_definitions else into
    field = book(*(entry(word, language, **said(text)) for word, text in glosses.items()))
    english = book("pine:noun", "big:adjective", "large:adjective", "house:noun", "go:verb", language="en")
    lexemes = pair_up(field, english)
    assert [(x.lemma, x.left[0].lemma) for x in lexemes] == [
        *(("big", "pine"), ("go", "~le"), ("house", "moe"), ("large", "pine"))
    ]
    assert lexemes[0].left[0] is lexemes[3].left[0]
    assert (turned_side(field, english), turned_side(english, field)) == (0, 1)


def test_a_dictionary_of_synonyms_does_not_run_the_other_way():
    terse = book(entry("big", definition="large; huge"), entry("large", definition="big"))
    assert turned_side(terse, book("big", "large", "huge")) is None


def test_turned_round():
    turned = turned_round(book(entry("iso:adjective", "fi", **into("big", "large", language="en"))))
    assert [(s.id, s.lemma, s.language, s.synonyms, s.text) for s in turned.senses] == [
        ("iso:adjective", "big", "en", ("large",), "iso"),
        ("iso:adjective~2", "large", "en", ("big",), "iso"),
    ]


def test_a_lexeme_spread_over_entries_has_a_limit():
    with pytest.raises(InputError, match="headword bank: it has 1,001 senses"):
        pair_up(book(*["bank:noun"] * (limits.SENSES + 1)), book("bank:noun"))


WORDS = st.builds(
    "{}:{}".format,
    st.sampled_from(["run", "Run", "to run", "run sth.", "run²", "run-up", "run up", "runup", "rún"]),
    st.sampled_from(["", "noun", "verb", "proper noun", "adjective", "xyz"]),
)


@given(st.lists(WORDS, unique=True), st.lists(WORDS, unique=True))
def test_swapping_only_swaps_sides(one, other):
    left, right = book("x:noun", *one), book("x:noun", *other)
    for lexeme, back in zip(pair_up(left, right), pair_up(right, left), strict=True):
        back = back.swapped()
        assert (lexeme.lemma, lexeme.pos, lexeme.left, lexeme.right) == (
            back.lemma,
            back.pos,
            back.left,
            back.right,
        )
        assert set(lexeme.barred) == set(back.barred)
        grid = Grid([lexeme])
        assert (len(set(grid.row)), len(set(grid.column))) == (len(lexeme.left), len(lexeme.right))


def test_every_gold_link_of_mwsa_is_a_candidate(shared):
    folders = sorted(shared.glob("links/mwsa/*/train"))
    assert folders
    for folder in folders:
        grid = Grid(pair_up(lexlink.read(folder / "left.csv"), lexlink.read(folder / "right.csv")))
        assert from_gold(grid, read_links(folder / "links.csv"), complete=True)[1] == []


def test_vowel_points_tell_words_apart():
    both = book("דָּבָר:noun", "דֶּבֶר:noun", "שׁבע:verb", "שׂבע:verb", "كَتَبَ:verb", "كَتَّبَ:verb")
    assert pairs(both, both) == {(sense.id, sense.id) for sense in both.senses}
    assert len({lexeme.lemma for lexeme in pair_up(both, both)}) == 6
    assert pairs(book("דָּבָר", "אב"), book("דֶּבֶר", "אב")) == {("אב", "אב")}


@pytest.mark.parametrize(
    ("one", "other"),
    [("דָּבָר", "דבר"), ("דָּבָר", "דָבָ֣ר"), ("דָּבָר²", "דָבר"), ("كِتَابٌ", "كِتَاب"), ("كِتَابٌ", "كِتَابُ"), ("هٰذَا", "هذا")],
)
def test_a_point_left_out_parts_nothing(one, other):
    assert pairs(book(one), book(other)) == {(one, other)}


def test_an_unpointed_headword_meets_every_pointing():
    assert pairs(book("דבר"), book("דָּבָר", "דֶּבֶר")) == {("דבר", "דָּבָר"), ("דבר", "דֶּבֶר")}


def test_stress_parts_words_only_where_there_is_a_choice():
    both = book("за́мок", "замо́к")
    assert pairs(both, both) == {("за́мок", "за́мок"), ("замо́к", "замо́к")}
    assert pairs(book("за́мок"), both) == {("за́мок", "за́мок")}
    assert pairs(book("тво́рог"), book("творо́г")) == {("тво́рог", "творо́г")}


@pytest.mark.parametrize(
    ("gloss", "language", "met"),
    [
        ("San Francisco, California", "en", ["San Francisco"]),
        ("Paris, Texas; California", "en", ["California", "Paris"]),
        ("Smallville, Texas, the USA; house", "en", ["house"]),
        ("San Francisco, California", "", ["San Francisco"]),
        ("Haus, Heim", "de", ["Haus", "Heim"]),
        ("Big, house", "en", ["big", "house"]),
        ("1,000", "en", ["1,000"]),
    ],
)
def test_a_place_that_narrows_a_name_is_no_gloss(gloss, language, met):
    words = [
        "San Francisco",
        "California",
        "Paris",
        "Texas",
        "USA",
        "house",
        "big",
        "Haus",
        "Heim",
        "1",
        "1,000",
    ]
    turned = book(entry("城", "zh", **into(gloss, language=language)))
    assert sorted(right for _, right in pairs(turned, book(*words, language=language))) == met


def test_a_place_that_narrows_a_headword_is_no_variant():
    assert pairs(book("Paris, Texas", "Foto, Photo"), book("Texas", "Photo")) == {("Foto, Photo", "Photo")}


@pytest.mark.parametrize(
    "spellings",
    [
        "colour|color", "watercolourist|watercolorist", "centre|center", "self-centred|self-centered",
        "organise|organize", "to realise|realize", "civilisation|civilization", "analyse|analyze",
        "colourize|colorise", "anaemia|anemia", "foetus|fetus", "manoeuvre|maneuver", "traveller|traveler",
        "fulfil|fulfill", "defence|defense", "catalogue|catalog", "judgement|judgment", "ёлка|елка",
    ],
)  # fmt: skip
def test_regular_variants_pair(spellings):
    one, other = spellings.split("|")
    assert pairs(book(one), book(other)) == {(one, other)}
    assert pairs(book(other), book(one)) == {(other, one)}


@pytest.mark.parametrize(
    "words", ["four|for", "tour|tor", "timbre|timber", "prise|prize", "poet|pet", "filled|filed"]
)
def test_other_words_are_no_variants(words):
    one, other = words.split("|")
    assert pairs(book(one, "x"), book(other, "x")) == {("x", "x")}


def test_a_second_spelling_joins_only_with_senses_of_its_own():
    meanings = {"organise": "arrange", "organize": "arrange", "metre": "a length", "meter": "a gauge"}
    british = book(*(entry(word, definition=text) for word, text in meanings.items()))
    expected = {("organize", "organize"), ("metre", "meter"), ("meter", "meter")}
    assert pairs(british, book("organize", "meter")) == expected


def test_rules_of_spelling_keep_to_their_language():
    assert pairs(book("centre", "x", language="fr"), book("center", "x", language="fr")) == {("x", "x")}


def test_glosses_pair_in_either_spelling():
    field = book(entry("kala", "tpi", **into("colour", "center", language="en")))
    assert pairs(field, book("color", "centre", language="en")) == {("kala", "color"), ("kala", "centre")}
    assert field.notes == {"entries paired under another spelling": 2}


@pytest.fixture
def spelt(tmp_path):
    table = "lemma,translations,definition\n{},{},sour thick milk\n{},x,a country\ndog,y,a pet\n"
    (tmp_path / "uk.csv").write_text(table.format("yoghurt", "Joghurt", "UK"))
    (tmp_path / "us.csv").write_text(table.format("yogurt", "yaourt", "US"))
    (tmp_path / "spellings.csv").write_text("UK;US;Remarks\nYoghurt;yogurt;dog\n")
    return tmp_path / "uk.csv", tmp_path / "us.csv", tmp_path / "spellings.csv"


@pytest.mark.parametrize("command", ["link", "pivot", "enrich", "explain", "inspect", "review"])
def test_a_table_gives_other_spellings(cli, spelt, command):
    left, right, table = spelt
    before = [table.with_name("work.lexlink")] * (command == "review")
    after = {"explain": ["yoghurt"], "review": ["--output-format", "csv"], "pivot": ["--threshold", "0"]}
    result = cli(command, *before, left, right, *after.get(command, ()), "--spellings", table)
    assert result.exit_code == 0
    assert "yog" in result.stdout or "under another spelling" in result.stdout
    assert "paired under another spelling: 1" in result.stderr


def test_the_header_of_a_spelling_table_is_no_pair(spelt):
    left, right, table = spelt
    links = lexlink.link(left, right, spellings=table)
    assert {(link.left.lemma, link.right.lemma) for link in links} == {("yoghurt", "yogurt"), ("dog", "dog")}
    table.write_text("yoghurt\nyogurt\n")
    with pytest.raises(InputError, match="no row holds two spellings"):
        lexlink.link(left, right, spellings=table)


COMMON = [f"wor{'d' * n}" for n in range(1, 41)]


def test_agreeing_headwords_beat_a_wrong_tag():
    english = book(*COMMON, language="en")
    wrong = book(*(entry(word, "de", **into("szó")) for word in COMMON))
    assert len(pair_up(english, wrong)) == len(pair_up(wrong, english)) == 40
    assert wrong.notes == {"entries tagged de but paired as en, as their words show": 40}
    assert not english.notes


def test_pivot_joins_on_headwords_that_belie_their_tag():
    dutch = book(*(entry(word, "en", **into(f"nl{word}")) for word in COMMON))
    wrong = book(*(entry(word, "de", **into(f"hu{word}")) for word in COMMON))
    derived = lexlink.pivot(wrong, dutch, threshold=0)
    assert {(pair.source, pair.target) for pair in derived} == {(f"hu{w}", f"nl{w}") for w in COMMON}


@pytest.mark.parametrize(
    ("language", "words"), [("fr", [*COMMON[:12], *(w + "e" for w in COMMON)]), ("sco", COMMON)]
)
def test_loans_and_close_languages_do_not_beat_a_tag(language, words):
    with pytest.raises(NothingSharedError, match="different languages"):
        pair_up(book(*COMMON, language="en"), book(*words, language=language))


def test_a_dictionary_tagged_as_its_glosses_runs_the_other_way():
    wolof = book(
        entry("word", "en", **into("pig")), *(entry(f"m{word}", "en", **into(word)) for word in COMMON)
    )
    assert pairs(wolof, book(*COMMON, language="en")) == {(f"m{word}", word) for word in COMMON}
    assert wolof.notes == {"entries tagged en but paired through their translations, as their words show": 41}


def test_look_alikes_in_two_unnamed_languages_are_refused():
    def monolingual(stem, text, language=""):
        entries = [entry(f"{stem}{'x' * n}", language, definition=text) for n in range(100)]
        return book(entry("gift", language), *entries)

    english, german = "a thing that is made of wood and used in the house", "ein Ding aus Holz für das Haus"
    with pytest.raises(NothingSharedError, match="only look alike"):
        pair_up(monolingual("a", english), monolingual("b", german))
    assert len(pair_up(monolingual("a", english), monolingual("b", english))) == 1
    assert len(pair_up(monolingual("a", english, "en"), monolingual("b", german, "en"))) == 1
