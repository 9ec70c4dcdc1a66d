import csv
import gzip
import io
import zipfile

import pytest
from xlsxwriter import Workbook

import lexlink
from lexlink.errors import InputError
from lexlink.formats.options import ReadOptions
from lexlink.formats.tables import reader as table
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
