"""What a user may say about a file to be read."""

from dataclasses import dataclass, field

from lexlink.files import FilePath
from lexlink.formats.mapping import Mapping


@dataclass(frozen=True)
class ReadOptions:
    input_format: str | None = None
    encoding: str | None = None
    mapping: Mapping = field(default_factory=Mapping)
    language: str | None = None  # of the headwords: picks them in a mixed file, names them in a silent one
    target_language: str | None = None  # of the glosses and translations to keep
    spellings: FilePath | None = None  # a table of other spellings of headwords
    skip_broken: bool = False
    side: int = 0  # which dictionary to take from a file that holds two: 0 or 1
