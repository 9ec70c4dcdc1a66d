import json

import pytest

import lexlink


@pytest.mark.parametrize("suffix", ["csv", "tsv.gz", "xlsx", "tei", "ttl", "json"])
def test_convert_keeps_what_senses_say(cli, examples, tmp_path, suffix):
    source, output = examples / "english-spanish.tei", tmp_path / f"out.{suffix}"
    assert cli("convert", source, output).exit_code == 0
    before, after = ([(s.id, s.fingerprint) for s in lexlink.read(path).senses] for path in (source, output))
    assert before == after


def test_convert_says_what_is_lost(cli, tmp_path):
    (tmp_path / "a.csv").write_text("lemma,definition,ili\nbank,a shore,i1\n")
    assert "tei cannot hold: ili: 1" in cli("convert", tmp_path / "a.csv", tmp_path / "a.tei").stderr


def test_convert_never_writes_over_its_input(cli, tmp_path):
    (path := tmp_path / "a.csv").write_text("lemma\nbank\n")
    assert cli("convert", path, path).exit_code == 1
    assert cli("convert", path, tmp_path / "a.docx").exit_code == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["lemma\nbank\n"]


def test_inspect(cli, tmp_path):
    rows = "".join(f"set,v,meaning {n},,\n" for n in range(5))
    (one := tmp_path / "a.csv").write_text(
        f"lemma,pos,definition,translations,origin\n{rows}go,v,,a; b,x\nby,qq,,,\n"
    )
    (other := tmp_path / "b.csv").write_text(
        "lemma,pos,definition\nset,verb,to put in a place or position\ngo,noun,\n"
    )
    report = json.loads(cli("inspect", one, other, "--json").stdout)
    assert [report[key] for key in ("format", "entries", "senses", "translations")] == ["csv", 3, 7, 2]
    assert report["fields"]["definition"] == 5
    assert list(report["polysemy"]["verbs"].values()) == [2, 0.5, 0.5, 0.0, 5]
    assert report["unmapped"] == {"column origin": 1, "part of speech qq": 1}
    overlap = report["overlap"]
    assert (overlap["shared_headwords"], overlap["shared_lexemes"], overlap["pairs"]) == (2, 1, 5)
    assert (overlap["left"]["senses_without_pos"], overlap["left"]["unpaired_examples"]) == (1, ["by"])
    assert {"side": "left", "pos": "verb", "other": "noun", "headwords": 1} in overlap["clashes"]
    assert "shared lexemes" in cli("inspect", one, other).stdout


def test_inspect_explains_why_nothing_is_shared(cli, examples, tmp_path):
    (tmp_path / "a.csv").write_text("lemma\nберег\n")
    result = cli("inspect", examples / "english.csv", tmp_path / "a.csv")
    assert result.exit_code == 0 and "no headword in common" in result.stdout


def test_inspect_counts_an_editions_translations(tmp_path):
    record = {"word": "bank", "lang_code": "en", "senses": [{"glosses": ["a shore"]}]}
    words = [{"word": "Ufer", "lang_code": "de"}, {"word": "rive", "lang_code": "fr", "sense": "shore"}]
    (tmp_path / "a.jsonl").write_text(json.dumps({**record, "translations": words}))
    report = lexlink.inspect(tmp_path / "a.jsonl")
    assert [report[key] for key in ("format", "entries", "senses", "translations")] == [
        "wiktextract",
        1,
        1,
        2,
    ]


def test_inspect_has_a_row_for_each_file(examples):
    files = examples / "english.csv", examples / "english-spanish.tei"
    report = lexlink.inspect(*files)
    first, second = report.rows()
    assert (first["format"], second["format"]) == ("csv", "tei")
    assert first["senses"] == first["with_definition"] == report["senses"]
    assert first["with_translations"] == 0 < second["with_translations"]
    assert lexlink.inspect(files[0]).rows() == [first]
    assert json.loads(json.dumps(report)) == report
