"""Opening inputs, and writing outputs whole or not at all."""

import codecs
import lzma
import os
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeGuard

from xopen import xopen

from lexlink import limits
from lexlink.errors import InputError, LexlinkError, UsageError
from lexlink.remarks import remark
from lexlink.stamps import stamps_of, unchanged

FilePath = str | os.PathLike[str]
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
GUESSED = "characters read as "  # how the note on a guessed encoding starts
DATABASE = b"SQLite format 3\0"  # how a review project starts

_SAMPLE = 2**22  # bytes
_MARKS = {  # UTF-32's start as UTF-16's do, so they come first
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def is_path(source: object) -> TypeGuard[FilePath]:
    return isinstance(source, str | os.PathLike)


def suffix(path: FilePath) -> str:
    """The suffix that names the format: `.csv` for `links.CSV.gz`."""
    name = Path(os.fspath(path).lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


@contextmanager
def open_input(path: FilePath) -> Iterator[BinaryIO]:
    """A file's bytes, decompressed. Failures to read them become `InputError`."""
    if os.fspath(path) == "-":
        raise InputError(
            path, "lexlink reads its inputs more than once, and so not standard input; name a file"
        )
    if os.path.isdir(path):  # of which Windows would only say that permission is denied
        raise InputError(path, "this is a folder; name a file")
    with _as_input_errors(path), unchanged(stamps_of(path)), xopen(path, "rb", threads=0) as stream:
        yield stream


def unpacked_size(path: FilePath) -> int:
    """About how many bytes a file has once decompressed, as its start shows."""
    with _as_input_errors(path), open(path, "rb") as file, xopen(file, "rb", threads=0) as stream:
        given = len(stream.read(_SAMPLE))
        return given if given < _SAMPLE else os.path.getsize(path) * given // file.tell()


@contextmanager
def _as_input_errors(path: FilePath) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise InputError(path, "the compressed data is cut short", "at its end") from None
    except OSError as error:
        raise InputError(path, (error.strerror or str(error)).lower()) from None
    except Exception as error:
        # Each of xopen's back ends has an error class of its own, and some are loaded only if installed.
        if isinstance(error, lzma.LZMAError | zlib.error) or _from_decompressor(error):
            raise InputError(path, f"the compressed data is damaged ({error})") from None
        raise


def _from_decompressor(error: Exception) -> bool:
    return any(name in repr(type(error)).lower() for name in ("zstd", "zlib", "isal"))


class Text(NamedTuple):
    """A text file, and how it was saved."""

    text: str
    encoding: str
    marked: bool  # with a byte-order mark

    def saved_alike(self, text: str) -> bytes:
        """Another text as this one was saved or, if it does not fit, in UTF-8 with the mark that says so."""
        try:
            return ("\ufeff" * self.marked + text).encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig", errors="replace")


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except LookupError:
        raise UsageError(f"no encoding is called {encoding}") from None


def read_text(path: FilePath, encoding: str | None = None) -> str:
    return read_saved_text(path, encoding).text


def read_saved_text(path: FilePath, encoding: str | None = None) -> Text:
    """A whole text file, in the encoding given or else the one its bytes suggest."""
    data = bytearray()
    with open_input(path) as stream:
        while piece := stream.read(limits.RECORD):
            if len(piece) == limits.RECORD and b"\n" not in piece and b"\r" not in piece:
                raise InputError(
                    path, f"a line is longer than {limits.RECORD // 2**20} MiB", data.count(b"\n") + 1
                )
            data += piece
    given = encoding
    if encoding is None:
        from chardet import EncodingEra, detect

        eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC | EncodingEra.DOS
        guess = detect(data, encoding_era=eras, prefer_superset=True, max_bytes=len(data) + 1)
        encoding = guess["encoding"] or "utf-8"  # a few control characters look binary to it
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            path, f"this is not {encoding} text; name its encoding with --encoding", line
        ) from None
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return Text(text, marked, marked=True)
    is_plain = text.isascii() and len(text) == len(data)  # and so the same in any code page
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig") or (is_plain and not given):
        return Text(text, "utf-8", marked=False)
    if not given:
        depending = len(text) - len(text.encode("ascii", "ignore"))
        remark(os.fspath(path), f"{GUESSED}{encoding}, an encoding that was guessed", depending or len(text))
    return Text(text, encoding, marked=False)


def check_output(path: FilePath, inputs: Iterable[FilePath | None] = ()) -> None:
    """Refuse, before any work, an output that has nowhere to go or would replace what must stay."""
    target = Path(path)
    if os.fspath(path) == "-":
        raise LexlinkError("-: this output cannot go to standard output; name a file")
    if target.is_dir():
        raise LexlinkError(f"{path}: this is a folder; name a file to write")
    if not target.parent.is_dir():
        raise LexlinkError(f"{path}: its folder does not exist")
    for source in filter(None, inputs):
        if target.exists() and os.path.exists(source) and target.samefile(source):
            raise LexlinkError(f"{path}: this is an input, and is never written over; name another output")
    if target.is_file():
        _check_replaceable(path)


def _check_replaceable(path: FilePath) -> None:
    """Putting a draft in a file's place asks only for its folder's permission, so its own is checked here."""
    if not os.stat(path).st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise LexlinkError(f"{path}: this file is read-only; name another output")
    try:
        with open(path, "r+b") as stream:
            start = stream.read(len(DATABASE))
    except OSError as error:
        raise _unwritable(path, error) from None
    if start == DATABASE:
        raise LexlinkError(
            f"{path}: this is a review project or another database, and is never written over;"
            " name another output"
        )


def _unwritable(path: FilePath, error: OSError) -> LexlinkError:
    cause = (error.strerror or str(error)).lower()
    # This is all that Windows says of a file that is open in Excel.
    hint = "; if another program has it open, close it there" if isinstance(error, PermissionError) else ""
    return LexlinkError(f"{path}: cannot be written: {cause}{hint if os.path.isfile(path) else ''}")


@contextmanager
def whole_output(path: FilePath, inputs: Iterable[FilePath | None] = ()) -> Iterator[BinaryIO]:
    """A stream, compressed as the suffix says, that takes the place of `path` only once it is complete."""
    check_output(path, inputs)
    # A device or a pipe can only be written to, not replaced.
    direct = os.path.exists(path) and not os.path.isfile(path)
    target = Path(path) if direct else Path(path).resolve()
    draft = target if direct else target.with_name(f".{os.urandom(4).hex()}.{target.name[-100:]}")
    try:
        with xopen(draft, "wb", threads=0) as stream:
            yield stream
        if not direct:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        if not direct:
            draft.unlink(missing_ok=True)
