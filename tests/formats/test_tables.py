import csv
import gzip
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

import lexlink
from lexlink.errors import InputError
from lexlink.files import Text
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches import tables as table
from lexlink.formats.tables.delimited import Delimited
from lexlink.lexicon import Addition, Translation

CLEAN = """lemma,pos,definition,translations
year,noun,"twelve months, more or less",año
year,noun,a group of pupils,curso; promoción
null,adjective,without value,nulo
007,noun,a spy,espía
true,adjective,not false,verdadero
NA,noun,not available,no disponible
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def saved(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(path, **sheets):
    with Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for n, row in enumerate(rows):
                sheet.write_row(n, 0, row)
    return path


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return lexlink.read(tmp_path / name, **options)

    return read


def ids(dictionary):
    """Made ids hold the lemma, the part of speech and a hash of all the rest."""
    return [sense.id for sense in dictionary.senses]


FORMS = {
    "semicolons": saved(ROWS, ";"),
    "tabs": saved(ROWS, "\t"),
    "excel's hint": "sep=;\n" + saved(ROWS, ";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": saved(ROWS, "\t").encode("utf-16"),
    "code page": CLEAN.encode("cp1252"),
    "decomposed": CLEAN.replace("ñ", "n\u0303"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "My words, 2nd edition\nWord\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "headings": saved([["HEADWORD", " Part_of_Speech ", "Gloss", "Translation(s)"], *ROWS[1:]]),
    "spaces": saved([[f" {cell}\u00a0 " for cell in row] for row in ROWS]),
    "lemma once": CLEAN.replace("year,noun,a group", ",,a group"),
    "header again": CLEAN.replace("null,", "lemma,pos,definition,translations\nnull,"),
    "kept zeros": CLEAN.replace("007", '"=""007"""'),
    "compressed": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_as_people_save_it(read, form):
    clean = read(CLEAN)
    assert [entry.lemma for entry in clean.entries] == ["year", "null", "007", "true", "NA"]
    assert ids(read(FORMS[form], "saved.csv.gz" if form == "compressed" else "saved.csv")) == ids(clean)


def test_a_workbook(read, tmp_path):
    rows = [["My words"], [], *([True, *row[1:]] if row[0] == "true" else row for row in ROWS)]
    dictionary = lexlink.read(workbook(tmp_path / "a.xlsx", About=[["Read me"]], Words=rows))
    assert ids(dictionary) == ids(read(CLEAN))
    assert dictionary.notes == {"rows of the unread sheet About": 1}


def test_nothing_is_dropped_uncounted(read):
    dictionary = read(
        "id,lemma,definition,etymology\n0,,lost,\n1,a,one,Latin\n1,a,two,\n1~2,b,three,\n9,,,\n"
    )
    assert ids(dictionary) == ["1", "1~3", "1~2"]
    assert dictionary.notes == {
        "cells of the unused column etymology": 1,
        "rows with no headword or no sense": 2,
        "repeated ids told apart": 1,
    }


def test_word_lists(read):
    plain = read('My list\nbank\tUfer, Rand\nword\tWort\n"inch\tZoll\nmouse\tMaus\n')
    assert [(s.lemma, s.text) for s in plain.senses][:3] == [
        ("bank", "Ufer, Rand"),
        ("word", "Wort"),
        ('"inch', "Zoll"),
    ]
    [sense] = read("smooth\tadjective\teng\tllis\tadjective\tcat\n").senses
    assert (sense.language, sense.translations) == ("en", (Translation("llis", "ca", "adjective"),))
    [sense] = read("bank,the land along a river\n").senses
    assert sense.definition == "the land along a river"


def test_columns_headed_by_languages(read):
    text = "German,English,Russian\nAuge,eye,глаз\n"
    [sense] = read(text, language="eng", target_language="ru").senses
    assert (sense.lemma, sense.language, sense.translations) == ("eye", "en", (Translation("глаз", "ru"),))
    [sense] = read("word,gloss (en),gloss (fr)\npine,big,grand\n", target_language="fr").senses
    assert sense.definition == "grand"


def test_a_mapping(read, tmp_path):
    mapping = tmp_path / "house.toml"
    mapping.write_text(
        '[columns]\nlemma = "Ceannfhocal"\npos = "RC"\nlabels = "L"\n'
        '[pos]\nxx = "verb"\n[labels]\nkomp = "domain: computing"'
    )
    [sense] = read("ceannfhocal,RC,L\nrith,xx,komp\n", mapping=mapping).senses
    assert (sense.lemma, sense.pos, sense.labelled("domain")) == ("rith", "verb", ["computing"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: the file is empty"),
        ("lemma,pos\n", "no rows"),
        ("id,definition\n1,x\n", "no column is headed lemma"),
        ("lemma,lemma\na,b\n", "two columns could hold the headword"),
        ('lemma,definition\na,"x\ny"\nb,one, two\n', "line 4: this row has more than 2 cells"),
        ('lemma,definition\na,"open\nb,x\nc,"y, z"\n', "line 2: a quotation mark"),
        ('lemma,definition\na,x\nb,"cut sho', "line 3: a quotation mark"),
        ("lemma,pos,definition\na,n,x\nb,n", "line 3: .* cut short"),
        ("left_id,right_id,lemma\n1,2,a\n", "table of links"),
        ("Dear reader\nthis is a letter\n", "not a dictionary"),
        ('{"name": "x"}', "no dictionary"),
        ("%PDF-1.7", "a PDF"),
        (b"PK\x03\x04 and no more", "not a workbook"),
    ],
)
def test_bad_files(read, content, message):
    with pytest.raises(InputError, match=f"table.csv: .*{message}"):
        read(content)


def patched(path, target, *additions):
    dictionary = lexlink.read(path)
    next(dictionary.senses).additions = additions
    with target.open("wb") as stream:
        table.patch(path, ReadOptions(), dictionary, stream)
    assert [s.additions for s in lexlink.read(target).senses] == [s.additions for s in dictionary.senses]
    assert ids(lexlink.read(target)) == ids(dictionary)
    return target


ADDED = (
    Addition("synonyms", "=twelve; months", "wn.xml", "y.1", 0.9),
    Addition("synonyms", "yr", "b", "", 1.0),
)


def test_patching_keeps_what_is_unknown_and_replaces_earlier_additions(tmp_path):
    source = tmp_path / "a.csv"
    source.write_text("Title\n\nWord;Meaning;Notes\n'-ing;a suffix;checked\n;another;\n")
    once = patched(source, tmp_path / "b.csv", *ADDED)
    twice = patched(once, tmp_path / "c.csv", ADDED[1]).read_text()
    assert twice.startswith("Title\n\nWord;Meaning;Notes;added_synonyms;")
    assert "'-ing;a suffix;checked;yr;b;;1\n;another;;" in twice and "twelve" not in twice


def test_patching_a_workbook_keeps_its_formulas_and_other_sheets(tmp_path):
    source = workbook(
        tmp_path / "a.xlsx", About=[["Read me"]], Words=[["lemma", "size"], [], ["year", "=LEN(A3)"]]
    )
    result = patched(patched(source, tmp_path / "b.xlsx", *ADDED), tmp_path / "c.xlsx", ADDED[1])
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(result) as after:
        assert [n for n in before.namelist() if before.read(n) != after.read(n)] == [
            "xl/worksheets/sheet2.xml"
        ]
        assert b"<f>LEN(A3)</f>" in after.read("xl/worksheets/sheet2.xml")


def lines(dictionary):
    return [f"{sense.lemma}: {sense.text}" for sense in dictionary.senses]


@pytest.mark.parametrize("row", ["it,es", "French,français", "word,Wort"])
@pytest.mark.parametrize("above", ["the,der\n", "the,der\nof,von\nand,und\n\n"])
def test_a_row_of_a_word_list_is_no_header(read, above, row):
    text = f"{above}{row}\nlight,hell\n"
    assert lines(read(text)) == text.replace(",", ": ").replace("\n\n", "\n").splitlines()


@pytest.mark.parametrize("filler", [1, 80])
@pytest.mark.parametrize(
    "second", ["lemma,definition,pos\nlight,glow,n", "\nMeaning,POS,Headword\nglow,n,light"]
)
def test_a_second_table_has_its_own_header(read, tmp_path, filler, second):
    dictionary = read("lemma,definition\n" + "bat,a mammal\n" * filler + f"{second}\n")
    assert lines(dictionary) == ["bat: a mammal"] * filler + ["light: glow"]
    assert dictionary.entries[-1].pos == "noun"
    assert dictionary.notes["further tables with a header of their own"] == 1
    patched(tmp_path / "table.csv", tmp_path / "out.csv", *ADDED)


def test_words_that_are_also_headings_stay_words(read):
    assert len(read("word,synonyms\nform,style\nword,term\nterm,definition\n").entries) == 3


def test_a_header_that_was_sorted_among_its_rows(read):
    dictionary = read("bat,n,a mammal\ncrane,n,a bird\nlemma,pos,definition\nlight,n,glow\n")
    assert lines(dictionary) == ["bat: a mammal", "crane: a bird", "light: glow"]


def test_notes_above_the_header_are_counted(read):
    dictionary = read("Author:,Ann\nlemma,definition\nbat,a mammal\n")
    assert (lines(dictionary), dictionary.notes) == (["bat: a mammal"], {"rows above the header left out": 1})
    assert lines(read("# Words, by Ann\nbat,Fledermaus\n")) == ["bat: Fledermaus"]


@pytest.mark.parametrize("delimiter", ["\t", ";", ","])
def test_a_bar_within_cells_is_no_delimiter(read, delimiter):
    text = "Word|POS|Gender~definition~id\ngazon|noun|masculine~Herbe~g1\n".replace("~", delimiter)
    with pytest.raises(InputError, match=r"found: Word\|POS\|Gender, definition, id"):
        read(text)


def test_stray_quotation_marks_swallow_no_rows(read):
    text = 'lemma~pos~definition\nbank~n~"river edge\nbat~n~mammal\ninch~n~a unit, written 1"\nlight~n~glow\n'
    assert len(read(text.replace("~", "\t")).entries) == 4
    for delimiter in ",;":
        with pytest.raises(InputError, match="line 2: a stray quotation mark"):
            read(text.replace("~", delimiter))
    assert lines(read('lemma,definition\nbank,"edge, side\nor shore, of a river"\n')) == [
        "bank: edge, side or shore, of a river"
    ]


def test_a_spreadsheets_error_is_refused_with_its_cell(read, tmp_path):
    for value, shown in (("#NAME?", r"#NAME\?"), ("", "#UNCALCULATED!")):
        with Workbook(tmp_path / "a.xlsx") as book:
            sheet = book.add_worksheet("Words")
            sheet.write_column(0, 0, ["lemma", "bank"])
            sheet.write_column(0, 1, ["definition", "river edge", "forms the gerund"])
            sheet.write_formula(2, 0, "-ing", None, value)
        with pytest.raises(InputError, match=f"sheet Words, cell A3: .*{shown}"):
            lexlink.read(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match=r"line 3, cell B3: .*#¿NOMBRE"):
        read("lemma,translations\na,b\n-ly,#¿NOMBRE?\n")
    assert lines(read("lemma,definition,sum\n#metoo!,a movement,#DIV/0!\n")) == ["#metoo!: a movement"]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252", "cp850"])
def test_a_guessed_encoding_is_named(read, encoding):
    text = "lemma,translations\nspring,Frühling\nstreet,Straße\ngirl,Mädchen\nbig,groß\n"
    dictionary = read(text.encode(encoding))
    assert lines(dictionary) == lines(read(text))
    [(note, count)] = dictionary.notes.items()
    assert note.endswith("an encoding that was guessed") and count == 4
    assert not read(text.encode(encoding), encoding=encoding).notes
    assert not read(text).notes and not read(text.encode("utf-16")).notes


def test_a_guess_at_any_other_file_is_named_too(cli, examples, tmp_path):
    (table := tmp_path / "spellings.csv").write_bytes("café,cafe\nrôle,role\n".encode("cp1252"))
    result = cli("inspect", examples / "english.csv", "--spellings", table)
    assert f"{table}: characters read as" in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("data.noun", "00000001 03 n 01 dog 0 000 | a pet\n", "Princeton"),
        ("index.noun", "  1 This software and database is being provided\n", "Princeton"),
        ("index.verb", "bark v 1 1 @ 1 0 00000001  \n", "Princeton"),
        ("a.csv", '"#name","Sample"\n"bank","Ufer"\n', "PyGlossary"),
        ("a.txt", "##name\tSample\nbank\tUfer\n", "PyGlossary"),
        ("a.dict", "00-database-short\n  Toy\nbank\n  Ufer, Bank\n", "dictd"),
        ("de-en", "# Version 1\nUfer {n}; Rand :: bank; edge\n", "Ding"),
    ],
)
def test_other_formats_are_refused_by_name(read, name, content, format):
    with pytest.raises(InputError, match=f"line 1: this is .*{format}.*which lexlink does not read"):
        read(content, name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_patching_changes_no_byte_of_the_users_cells(tmp_path, encoding):
    rows = [
        "lemma;translations;added_by;added_synonyms;freq;calc",
        'bank;"Böschung\r\nund Ufer";ed1;mine;-3,5;=A2',
        '-ing; "-end" ;;;+4;',
    ]
    (source := tmp_path / "a.csv").write_bytes("\r\n".join(rows).encode(encoding))
    once = patched(source, tmp_path / "b.csv", *ADDED)
    ours = [f"lexlink_added_synonyms{mark}" for mark in ("", "_source", "_sense", "_confidence")]
    expected = [";".join([rows[0], *ours]), rows[1] + ";yr;b;;1", rows[2] + ";;;;"]
    assert patched(once, tmp_path / "c.csv", ADDED[1]).read_bytes() == "\r\n".join(expected).encode(encoding)


def test_additions_that_a_code_page_lacks_make_it_utf_8(tmp_path):
    (source := tmp_path / "a.csv").write_bytes(CLEAN.encode("cp1252"))
    result = patched(source, tmp_path / "b.csv", Addition("synonyms", "год", "b", "1", 1.0))
    assert result.read_bytes().startswith(b"\xef\xbb\xbflemma,")


@given(st.text('ab,"\r\n ', max_size=20))
def test_records_are_the_rows_as_written(text):
    records = list(Delimited(Text(text, "utf-8", False), ",", quoted=True).records())
    assert "".join(",".join(record.cells) + record.line_end for record in records) == text
    with suppress(csv.Error):  # a quotation mark that is never closed, which reading refuses
        rows = list(csv.reader(io.StringIO(text, newline=""), skipinitialspace=True, strict=True))
        assert [len(record.cells) for record in records] == [len(row) or 1 for row in rows]


def test_links_hold_that_were_saved_when_the_encoding_was_misread(tmp_path, examples):
    text = "lemma,translations\nspring,Frühling\nbank,Böschung; Flußufer\nlight,Glühbirne\n"
    (path := tmp_path / "mac.csv").write_bytes(text.encode("mac_roman"))
    garbled = lexlink.link(path, examples / "english.csv", encoding=["cp1252", None], threshold=0)
    garbled.write(saved := tmp_path / "links.csv")
    saved.write_text(saved.read_text("utf-8").replace("v2-", ""), "utf-8")
    assert lexlink.enrich(path, examples / "english.csv", links=saved).links.total() == len(garbled)
    path.write_bytes(text.replace("birne", "lampe").encode("mac_roman"))
    with pytest.raises(InputError, match="no longer hold"):
        lexlink.enrich(path, examples / "english.csv", links=saved)


def test_a_word_list_gains_a_header_and_keeps_the_rest(tmp_path):
    (source := tmp_path / "a.txt").write_bytes(b"# By Ann\r\nyear\tJahr\r\n-ing\t-end\r\n")
    lines = patched(source, tmp_path / "b.txt", ADDED[1]).read_bytes().split(b"\r\n")
    assert lines[1].startswith(b"lemma\ttranslations\tadded_synonyms\t")
    assert [lines[0], *lines[2:]] == [b"# By Ann", b"year\tJahr\tyr\tb\t\t1", b"-ing\t-end\t\t\t\t", b""]


@pytest.mark.parametrize("command", ["link", "explain", "review"])
def test_every_command_names_a_guess_once(cli, examples, tmp_path, command):
    (path := tmp_path / "a.csv").write_bytes("lemma,translations\nspring,Frühling\n".encode("cp1252"))
    inputs = [path, examples / "english.csv"]
    arguments = {"explain": [*inputs, "spring"], "review": [tmp_path / "p", *inputs, "--checked"]}
    assert cli(command, *arguments.get(command, inputs)).stderr.count("an encoding that was guessed") == 1


@pytest.mark.parametrize("rows", ["lemma,translations\nyear,Jahr\nday,Tag", "year\tJahr\nday\tTag"])
@pytest.mark.parametrize(
    ("pasted", "outside"),
    [
        ("```csv\n{}\n```", 0),
        ("```\n{}\n```\n", 0),
        ("Here it is:\n\n~~~ csv\n{}\n~~~\nAsk, if in doubt.\n", 2),
    ],
)
def test_a_markdown_fence_is_no_entry(saved, tmp_path, rows, pasted, outside):
    book = lexlink.read(source := saved("a.csv", pasted.format(rows)))
    assert [(entry.lemma, entry.senses[0].text) for entry in book] == [("year", "Jahr"), ("day", "Tag")]
    assert book.notes["lines outside the Markdown fence left out"] == outside
    again = lexlink.read(patched(source, tmp_path / "b.csv", ADDED[1]))
    assert [sense.additions for sense in again.senses] == [(ADDED[1],), ()]


@pytest.mark.parametrize("confidence", ["NaN", "inf", "-0.1", "90"])
def test_an_additions_confidence_is_from_0_to_1(saved, confidence):
    added = ",".join(f"added_synonyms{end}" for end in ("", "_source", "_sense", "_confidence"))
    path = saved("a.csv", f"lemma,translations,{added}\nyear,Jahr,yr,b.csv,1,{confidence}\n")
    with pytest.raises(InputError, match=r"line 2: .* a confidence from 0 to 1"):
        lexlink.read(path)


def test_a_bar_in_an_added_examples_translation_parts_nothing(saved, tmp_path):
    translations = (Translation("a | b; c", "de"), Translation("d|e"))
    added = Addition("examples", "a or b", "b.csv", "1", 0.9, translations=translations)
    source = saved("a.csv", "lemma,translations\nor,oder\n")
    assert next(lexlink.read(patched(source, tmp_path / "b.csv", added)).senses).additions == (added,)
