"""Fetching a sentence encoder, and converting it for CTranslate2 without PyTorch."""

import json
import os
import re
import tempfile
from hashlib import blake2b, file_digest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from lexlink.errors import InputError, LexlinkError, MissingExtraError

FILES = ("config.json", "tokenizer.json", "model.safetensors")
# A model fits the encoder that it was trained with, so a new upload must not take that one's place.
PINNED = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_CHECKSUMS = "checksums.json"
# Where each architecture's positions start.
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}


class Source(NamedTuple):
    folder: Path
    name: str  # one that brings these very files again: the folder, or `NAME@REVISION` on the hub


class Converted(NamedTuple):
    folder: Path
    identity: str  # the SHA-256 of the weights that it was made from


def cache_folder() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lexlink"
    return Path(os.environ.get("LEXLINK_CACHE") or default)


def fetch(name: str) -> Source:
    """An encoder's files: in the folder `name`, or those of the hub's `NAME[@REVISION]`, downloaded once."""
    source = Source(Path(name), name) if os.path.isdir(name) else _download(name)
    for file in FILES:
        if not (source.folder / file).is_file():
            raise InputError(name, f"an encoder needs {', '.join(FILES)}, and {file} is missing")
    return source


def _download(name: str) -> Source:
    try:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    except ImportError:
        raise MissingExtraError("deep") from None
    repository, _, asked = name.partition("@")
    revision = asked or PINNED.get(repository)
    try:
        paths = [try_to_load_from_cache(repository, file, revision=revision) for file in FILES]
        if not all(isinstance(path, str) for path in paths):
            paths = [hf_hub_download(repository, file, revision=revision) for file in FILES]
    # The hub's client passes on the errors of whichever HTTP library it uses.
    except Exception as error:
        command = f"hf download {repository} {' '.join(FILES)}{f' --revision {revision}' if revision else ''}"
        raise LexlinkError(
            f"the encoder {repository} is no folder and cannot be downloaded ({type(error).__name__}): with a"
            f" network, run `{command} --local-dir DIR`, then give --encoder DIR"
        ) from None
    snapshot = Path(str(paths[0])).parent  # named after its commit
    return Source(snapshot, f"{repository}@{snapshot.name}")


def converted(folder: Path) -> Converted:
    """The int8 model, made on first use. Its folder's name tells these weights from any others."""
    weights = (folder / "model.safetensors").resolve()
    stamp = f"{weights} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
    target = cache_folder() / f"encoder-2-{blake2b(stamp.encode(), digest_size=8).hexdigest()}"
    if not target.is_dir():
        _convert(folder, target)
    try:
        checksums = json.loads((target / _CHECKSUMS).read_bytes())
        if all(_sha256(target / name) == checksum for name, checksum in checksums["files"].items()):
            return Converted(target, checksums["source"])
    except (OSError, KeyError, TypeError, ValueError):
        pass
    raise InputError(target, "this cached encoder is damaged; delete the folder, and it is made again")


def _convert(folder: Path, target: Path) -> None:
    weights = (folder / "model.safetensors").resolve()
    identity = _sha256(weights)
    # The hub's cache names a large file after its checksum.
    if re.fullmatch("[0-9a-f]{64}", weights.name) and weights.name != identity:
        raise InputError(weights, "this download is damaged; delete it, and it is fetched again")
    try:
        spec = _spec(json.loads((folder / "config.json").read_bytes()), load_file(weights))
    except (KeyError, TypeError, ValueError, SafetensorError) as error:
        raise InputError(folder, f"this is no BERT or RoBERTa encoder that can be read ({error})") from None
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, "model")
            draft.mkdir()
            spec.save(str(draft))
            checksums = {"source": identity, "files": {file.name: _sha256(file) for file in draft.iterdir()}}
            (draft / _CHECKSUMS).write_text(json.dumps(checksums))
            draft.rename(target)
    except OSError as error:
        # Another process may have been quicker.
        if not target.is_dir():
            raise LexlinkError(
                f"{target.parent}: {error.strerror}; set LEXLINK_CACHE to another folder"
            ) from None


def _sha256(path: Path) -> str:
    with open(path, "rb") as stream:
        return file_digest(stream, "sha256").hexdigest()


def _spec(config: dict[str, Any], tensors: dict[str, Any]) -> Any:
    from ctranslate2.specs import common_spec, transformer_spec

    first = _FIRST_POSITION[config["model_type"]]
    prefix = "roberta." if first else "bert."
    weights = {name.removeprefix(prefix): tensor.astype(np.float32) for name, tensor in tensors.items()}

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first type, so that type's vector can ride on the positions'.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"][first:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for n, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{n}"
        linear(
            layer.self_attention.linear[0], *(f"{at}.attention.self.{p}" for p in ("query", "key", "value"))
        )
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")
    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    # Tokens are passed by number, so their names do not matter.
    spec.register_vocabulary([str(n) for n in range(len(encoder.embeddings[0].weight))])
    spec.config.unk_token = spec.config.bos_token = spec.config.eos_token = "0"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8")
    return spec
