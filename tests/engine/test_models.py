"""Model files: weights by name, damage, and those of earlier releases."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import safetensors.numpy

import lexlink
from lexlink.embeddings import vectors
from lexlink.engine.model_file import FORMAT_VERSION, PACKAGED, read_model
from lexlink.engine.models import packaged_path
from lexlink.linking.feature_table import Features
from lexlink.papers.tversky import Tversky

FORMAT_1 = sorted(Path(__file__).with_name("format-1").glob("*.model"))
OLD_FAST = Path(__file__).with_name("format-1") / "link-fast.model"


def name(path):
    return path.stem


def task_of(path):
    return path.stem.split("-")[0]


@pytest.fixture(scope="module")
def pair(examples):
    return examples / "english.csv", examples / "english-french.csv"


@pytest.mark.parametrize("path", FORMAT_1, ids=name)
def test_a_model_of_format_1_runs_and_the_summary_suggests_retraining(cli, examples, pair, path, request):
    if "deep" in path.name:
        request.getfixturevalue("default_encoder")
    inputs = pair if task_of(path) == "link" else [examples / "edition.jsonl"]
    result = cli(task_of(path), *inputs, "--model", path, "--jobs", 1)
    assert result.exit_code == 0 and len(result.stdout.splitlines()) > 3
    assert "an earlier lexlink" in result.stderr and "retraining may help" in result.stderr


@pytest.mark.parametrize("command", ["enrich", "pivot", "review"])
def test_other_commands_pass_the_suggestion_on(cli, examples, pair, tmp_path, command):
    inputs = {
        "pivot": [examples / "english-german.csv", pair[1]],
        "review": [tmp_path / "work.lexlink", *pair],
    }
    options = ["--model", OLD_FAST, "--jobs", 1, "-o", tmp_path / "out.csv"]
    assert "retraining may help" in cli(command, *inputs.get(command, pair), *options).stderr


@pytest.mark.parametrize("path", sorted(PACKAGED.glob("*.safetensors")), ids=name)
def test_a_packaged_model_was_trained_with_the_packaged_vectors(path):
    model = read_model(path, task_of(path))
    assert model.version == FORMAT_VERSION
    assert not model.embeddings or model.embeddings["vectors"] == vectors.packaged().identity


def test_other_vectors_are_named_until_the_model_is_trained_again(examples, pair, tmp_path):
    path, gold = tmp_path / "own.model", examples / "english-french-gold.csv"
    replace(read_model(packaged_path("link", "fast"), "link"), embeddings={"vectors": "others"}).write(path)
    advice = "The model was trained with other word vectors; retraining may help"
    kept = lexlink.train(*pair, gold, model=path)
    kept.write(tmp_path / "kept.model")
    assert not kept.improved and lexlink.link(*pair, model=tmp_path / "kept.model").summary.advice == advice
    lexlink.train(*pair, gold, model=path, force=True).write(tmp_path / "new.model")
    assert not lexlink.link(*pair, model=tmp_path / "new.model").summary.advice
    assert not lexlink.link(*pair).summary.advice


def changed_features(monkeypatch, change):
    table = Features.table
    monkeypatch.setattr(Features, "table", lambda f, layout: table(replace(f, both=change(f.both)), layout))


@pytest.mark.parametrize("model", [None, OLD_FAST])
def test_new_features_and_another_order_change_nothing(pair, monkeypatch, model):
    before = list(lexlink.link(*pair, model=model, threshold=0))
    changed_features(monkeypatch, lambda both: {"new*": both["order steps"], **dict(reversed(both.items()))})
    assert list(lexlink.link(*pair, model=model, threshold=0)) == before


def test_a_feature_that_is_gone_is_named(cli, pair, monkeypatch):
    changed_features(monkeypatch, lambda both: {n: v for n, v in both.items() if n != "order steps"})
    (line,) = cli("link", *pair, "--model", OLD_FAST, "--jobs", 1).stderr.splitlines()
    assert str(OLD_FAST) in line and "'order steps'" in line and "train it again" in line


@pytest.mark.parametrize("lost", [4, 100, 4096])
@pytest.mark.parametrize("path", [*FORMAT_1, *sorted(PACKAGED.glob("*.safetensors"))], ids=lambda p: p.name)
def test_a_zeroed_tail_is_noticed(path, lost, tmp_path):
    data = path.read_bytes()
    (tmp_path / "model").write_bytes(data[:-lost] + bytes(lost))
    with pytest.raises(lexlink.InputError, match="damaged"):
        read_model(tmp_path / "model", task_of(path))


def test_the_checksum_covers_the_description(tmp_path):
    data = packaged_path("link", "fast").read_bytes()
    (tmp_path / "model").write_bytes(data.replace(b"left ", b"LEFT ", 1))
    with pytest.raises(lexlink.InputError, match="checksum"):
        read_model(tmp_path / "model", "link")


@pytest.mark.parametrize(
    ("about", "cause"),
    [
        ({"version": FORMAT_VERSION + 1}, "a later lexlink"),
        ({"version": 1, "task": "attach"}, "a model for attach"),
        ({"version": 1, "task": "link", "method": "fast", "settings": {}}, "damaged"),
        ([], "not a lexlink model"),
        (None, "not a lexlink model"),
    ],
)
def test_a_wrong_model_is_refused_in_one_line(cli, pair, tmp_path, about, cause):
    model = tmp_path / "own.model"
    pickled = b"\x80\x04pickle"
    model.write_bytes(
        pickled if about is None else safetensors.numpy.save({}, {"lexlink": json.dumps(about)})
    )
    result = cli("link", *pair, "--model", model)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1 and cause in line


@pytest.mark.parametrize("method", ["fast", "double-layer"])
def test_a_model_holds_no_dictionary_text(tmp_path, method):
    rows = [
        f"{x}.{n},zyx{'a' * x},zyx {text},zyxlabel" for x in range(9) for n, text in enumerate(["cat", "sea"])
    ]
    (senses := tmp_path / "zyx.csv").write_text("\n".join(["id,lemma,definition,domain", *rows]))
    gold = [(f"{x}.{n}",) * 2 for x in range(9) for n in range(2)]
    lexlink.train(senses, senses, gold, method=method, force=True).write(tmp_path / "own.model")
    assert b"zyx" not in (tmp_path / "own.model").read_bytes()
    assert all(a.dtype.kind == "f" for a in safetensors.numpy.load_file(tmp_path / "own.model").values())


def test_a_methods_options_live_on_the_method(examples):
    def confidences(**options):
        edition = examples / "edition.jsonl"
        return [row.confidence for row in lexlink.attach(edition, **options)]

    by_name = confidences(method="tversky", alpha=0.7)
    assert confidences(method=Tversky(alpha=0.7)) == by_name != confidences(method="tversky")
    with pytest.raises(lexlink.UsageError, match="--alpha does not apply to the method fast"):
        confidences(alpha=0.7)
    with pytest.raises(lexlink.UsageError, match="already"):
        confidences(method=Tversky(), alpha=0.7)
