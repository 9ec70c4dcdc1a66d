"""`deep` with a tiny encoder made here, and with the real one where it can be had."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

import lexlink
from lexlink.embeddings import encoder
from lexlink.embeddings.encoder_files import PINNED


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXLINK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
    encoder.load.cache_clear()


@pytest.fixture(scope="module")
def tiny(tmp_path_factory, examples, cache):
    folder, chance = tmp_path_factory.mktemp("encoder"), np.random.default_rng(0)
    names = ["?", "<s>", *sorted(set((examples / "english.csv").read_text().split()))]
    tokenizer = Tokenizer(models.WordLevel({name: n for n, name in enumerate(names)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    tokenizer.save(str(folder / "tokenizer.json"))
    sizes = {"word": len(names), "position": 64, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": chance.normal(size=(n, 32)) for name, n in sizes.items()
    }
    layers = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    for name in [*layers, "intermediate.dense", "output.dense"]:
        weights[f"encoder.layer.0.{name}.weight"] = chance.normal(size=(32, 32)) / 8
        weights[f"encoder.layer.0.{name}.bias"] = np.zeros(32)
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        weights |= {f"{name}.LayerNorm.weight": np.ones(32), f"{name}.LayerNorm.bias": np.zeros(32)}
    save_file({name: array.astype("f") for name, array in weights.items()}, folder / "model.safetensors")
    config = {"model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config))
    return str(folder)


@pytest.fixture
def doubtful(tmp_path):
    """One lexeme that `fast` is sure of, and several that it cannot be."""
    rows = {
        "left": [
            "bat,a small flying mammal",
            "bat,a wooden club",
            "cut,a wound",
            "cut,a share",
            "cut,a version",
        ],
        "right": [
            "bat,a small flying mammal",
            "bat,a wooden club",
            "cut,a piece",
            "cut,a mark",
            "cut,a style",
        ],
    }
    for side, lines in rows.items():
        (tmp_path / f"{side}.csv").write_text("\n".join(["lemma,definition", *lines]))
    return tmp_path / "left.csv", tmp_path / "right.csv"


def test_only_doubtful_lexemes_are_encoded_and_both_ways_agree(tiny, doubtful):
    fast = lexlink.link(*doubtful, threshold=0)
    deep = lexlink.link(*doubtful, threshold=0, method="deep", encoder=tiny)
    assert {a.left.lemma for a, b in zip(fast, deep, strict=True) if a.confidence != b.confidence} == {"cut"}
    back = lexlink.link(*doubtful[::-1], threshold=0, method="deep", encoder=tiny, batch_size=1)
    assert {(x.left.id, x.right.id, x.confidence) for x in deep} == {
        (x.right.id, x.left.id, x.confidence) for x in back
    }


def test_vectors_come_from_the_disk_the_second_time(tiny, monkeypatch):
    texts = ["a small bird", "", "of a river"]
    first = encoder.Encoder(tiny).embed(texts)
    monkeypatch.delattr(encoder.Encoder, "pool")
    assert (encoder.Encoder(tiny).embed(texts[::-1]) == first[::-1]).all() and not first[1].any()


def test_attach_takes_the_encoder_too(cli, examples, tiny):
    result = cli("attach", examples / "edition.jsonl", "--method", "deep", "--encoder", tiny, "--jobs", 1)
    assert result.exit_code == 0 and '"attachment"' in result.stdout


def test_what_is_missing_is_named(cli, doubtful, tmp_path, monkeypatch):
    arguments = ("link", *doubtful, "--jobs", 1, "--method", "deep", "--encoder", tmp_path)
    assert "config.json is missing" in cli(*arguments).stderr
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    result = cli(*arguments)
    assert result.exit_code == 1 and "pip install '.[deep]'" in result.stderr


@pytest.mark.parametrize(
    "damaged",
    ["cache/*/model.bin", "cache/*/config.json", "encoder/tokenizer.json"],
)
def test_a_damaged_encoder_is_named_in_one_line(cli, tiny, doubtful, tmp_path, monkeypatch, damaged):
    monkeypatch.setenv("LEXLINK_CACHE", str(tmp_path / "cache"))
    folder = shutil.copytree(tiny, tmp_path / "encoder")
    arguments = ("link", *doubtful, "--jobs", 1, "--method", "deep", "--encoder", folder)
    assert cli(*arguments).exit_code == 0
    (path,) = tmp_path.glob(damaged)
    data = path.read_bytes()
    path.write_bytes(data[:-40].ljust(len(data), b"\0"))
    next(tmp_path.glob("cache/*/vectors.sqlite")).unlink()
    encoder.load.cache_clear()
    result = cli(*arguments)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1 and "damaged" in line and str(path.parent) in line


@pytest.mark.parametrize("size", [64, 5])
def test_damaged_vectors_on_the_disk_are_not_used(tiny, tmp_path, monkeypatch, size):
    monkeypatch.setenv("LEXLINK_CACHE", str(tmp_path))
    own = encoder.Encoder(tiny)
    own.embed(["a small bird"])
    with closing(sqlite3.connect(own.folder / "vectors.sqlite")) as store, store:
        store.execute("UPDATE vectors SET vector = zeroblob(?)", [size])
    with pytest.raises(lexlink.InputError, match=r"damaged.*safe to delete"):
        own.embed(["a small bird"])


def test_a_model_knows_its_encoder_wherever_that_is_kept(tiny, doubtful, tmp_path):
    assert "another encoder" in lexlink.link(*doubtful, method="deep", encoder=tiny).summary.advice
    gold = [(link.left.id, link.right.id) for link in lexlink.link(*doubtful)]
    lexlink.train(*doubtful, gold, method="deep", encoder=tiny, force=True).write(tmp_path / "own.model")
    moved = shutil.copytree(tiny, tmp_path / "moved")
    assert not lexlink.link(*doubtful, model=tmp_path / "own.model", encoder=str(moved)).summary.advice


def test_the_default_encoder_is_asked_for_at_its_pinned_revision(monkeypatch):
    def offline(repository, file, revision):
        asked.append(revision)
        raise OSError

    asked = []
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", offline)
    with pytest.raises(lexlink.LexlinkError, match=r"--revision [0-9a-f]{40} "):
        encoder.Encoder(encoder.DEFAULT)
    assert asked == [PINNED[encoder.DEFAULT]]


def test_the_default_encoder_knows_meaning_whatever_the_batch(default_encoder):
    real = default_encoder
    texts = ["the land beside a river", "das Ufer eines Flusses", "a business that lends money"]
    river, ufer, money = real.embed(texts)
    assert river @ ufer > river @ money + 0.3
    ids = [found.ids for found in real.tokenizer.encode_batch([texts[0], "the land beside a lake"])]
    assert (real.pool(ids)[0] == real.pool(ids[:1])[0]).all()
