"""Reading the inputs of `expand`, where one `target_language` names the language of the new wordnet."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, cast

from lexlink.batches import Progress
from lexlink.expanding.sources import is_wordnet
from lexlink.files import is_path
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.formats.dictionaries import detect
from lexlink.formats.options import ReadOptions
from lexlink.inputs import Reading, Source, read, read_all, read_options
from lexlink.lexicon import Dictionary
from lexlink.pairing.direction import turned_side
from lexlink.pairing.profile import Profile
from lexlink.text.languages import base_language


def read_inputs(
    inputs: Sequence[Source], reading: Reading, progress: Progress, executor: Executor | None
) -> list[Dictionary]:
    """In a bilingual that runs the other way, the new language is that of the headwords.

    Which way one runs shows only once it is read. So it is read again if the language would matter to it.
    """
    options = read_options(reading, len(inputs))
    asked = options[0].target_language
    if not asked or any(each.target_language != asked for each in options):
        return read_all(inputs, reading, progress, executor)
    either_way = [n for n in range(1, len(inputs)) if _may_run_either_way(inputs[n], options[n])]
    targets = [None if n in either_way else asked for n in range(len(inputs))]
    dictionaries = read_all(inputs, reading | {"target_language": targets}, progress, executor)
    for n in either_way if is_wordnet(dictionaries[0]) else ():
        if option := _option_for(base_language(asked), dictionaries[0], dictionaries[n]):
            own = _own(reading, n, len(inputs)) | {"target_language": None, option: asked}
            dictionaries[n] = read(inputs[n], **cast(Reading, own))
    return dictionaries


def _may_run_either_way(source: Source, options: ReadOptions) -> bool:
    """An edition has no translations until it has a target, and a `language` leaves no doubt."""
    if isinstance(source, Dictionary) or options.language:
        return False
    return not is_path(source) or detect(source, options) not in EDITION_FORMATS


def _option_for(language: str, wordnet: Dictionary, bilingual: Dictionary) -> str:
    """The option that picks this language in the bilingual, or "" if there is nothing to pick."""
    profile = Profile(bilingual)
    if language != base_language(wordnet.language) and turned_side(wordnet, bilingual) == 1:
        return "" if profile.languages.keys() == {language} else "language"
    return "" if profile.targets.keys() == {language} else "target_language"


def _own(reading: Reading, position: int, count: int) -> dict[str, Any]:
    """The options of one input."""
    return {
        name: value[position] if isinstance(value, list | tuple) and len(value) == count else value
        for name, value in reading.items()
    }
