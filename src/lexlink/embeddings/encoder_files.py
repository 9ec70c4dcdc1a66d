"""Fetching a sentence encoder, and converting it for CTranslate2 without PyTorch."""

import json
import os
import tempfile
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from lexlink.errors import InputError, LexlinkError, MissingExtraError

FILES = ("config.json", "tokenizer.json", "model.safetensors")
# Where each architecture's positions start.
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}


def cache_folder() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lexlink"
    return Path(os.environ.get("LEXLINK_CACHE") or default)


def fetch(name: str) -> Path:
    """The folder of an encoder's files: `name` itself, or the hub's copy, downloaded once."""
    folder = Path(name) if os.path.isdir(name) else _download(name)
    for file in FILES:
        if not (folder / file).is_file():
            raise InputError(name, f"an encoder needs {', '.join(FILES)}, and {file} is missing")
    return folder


def _download(name: str) -> Path:
    try:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    except ImportError:
        raise MissingExtraError("deep") from None
    try:
        paths = [try_to_load_from_cache(name, file) for file in FILES]
        if not all(isinstance(path, str) for path in paths):
            paths = [hf_hub_download(name, file) for file in FILES]
    # The hub's client passes on the errors of whichever HTTP library it uses.
    except Exception as error:
        raise LexlinkError(
            f"the encoder {name} is no folder and cannot be downloaded ({type(error).__name__}): with a"
            f" network, run `hf download {name} {' '.join(FILES)} --local-dir DIR`, then give --encoder DIR"
        ) from None
    return Path(str(paths[0])).parent


def converted(folder: Path) -> Path:
    """The folder of the int8 model, made on first use. Its name tells these weights from any others."""
    weights = (folder / "model.safetensors").resolve()
    stamp = f"{weights} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
    target = cache_folder() / f"encoder-{blake2b(stamp.encode(), digest_size=8).hexdigest()}"
    if target.is_dir():
        return target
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
            draft.rename(target)
    except OSError as error:
        # Another process may have been quicker.
        if not target.is_dir():
            raise LexlinkError(
                f"{target.parent}: {error.strerror}; set LEXLINK_CACHE to another folder"
            ) from None
    return target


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
