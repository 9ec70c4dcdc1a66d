"""Finding a sense again by what a links file or a review project saved of it.

A digest hashes a sense as it was read, so it changes both when the source is edited and when lexlink reads
the source better. The two are told apart by undoing what lexlink has changed since: the part of speech, and
the fields that the sense's `mends` name. If the saved digest then comes out, all the rest is as it was.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product
from math import isclose
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from lexlink.lexicon import Label, Mend, Sense, Translation
from lexlink.text.pos import pos_names

_FINGERPRINT = re.compile(r"v(\d{1,4})-([0-9a-f]{12})")
_MADE_ID = re.compile(r"(.*)-(?![0-9a-f]{4}-)[^-]*-([0-9a-f]{12})(?:~(\d{1,9}))?")  # and no UUID
_NUMBER = re.compile(r"(\d+)(?:[.,](\d+))?(?:[eE]\+?\d+)?")
_WORD = re.compile(r"[^\W_]+")
_LINE = ("indicator", "definition", "translations")  # the fields that `Sense.text` shows
_MAJOR = frozenset({"noun", "verb", "adjective", "adverb"})
_MOST_ITEMS = 200  # of a list's beginnings that are tried


class Saved(Struct, frozen=True):
    """What is known of a sense as it was read by the readers of one revision."""

    id: str
    digest: str  # empty if unknown; perhaps as a spreadsheet has rewritten it
    revision: int = 1
    lemmas: tuple[str, ...] = ()  # what its headword may have been
    pos: str = ""
    text: str = ""
    twin: int | None = None  # its position among senses that read alike, if it has no id of the source's
    copy: Sense | None = None
    has_fingerprint: bool = True  # without one, an id that only looks made may be the source's own

    @classmethod
    def from_link(cls, id: str, fingerprint: str, lemma: str, pos: str, text: str) -> "Saved":
        revision, digest, lemmas, twin = 1, fingerprint, [lemma], None
        if parts := _FINGERPRINT.fullmatch(fingerprint):
            revision, digest = int(parts[1]), parts[2]
        # A made id holds the digest too, even in a format that has no place for fingerprints.
        if (made := _MADE_ID.fullmatch(id)) and (not digest or _same_digest(made[2], digest)):
            digest, twin = made[2], int(made[3] or 1) - 1
            lemmas += [made[1], made[1].replace("_", " ")]
        return cls(
            id, digest, revision, tuple(dict.fromkeys(lemmas)), pos, text, twin, None, bool(fingerprint)
        )

    @classmethod
    def from_copy(cls, sense: Sense, revision: int, twin: int) -> "Saved":
        position = twin if not sense.id or _MADE_ID.fullmatch(sense.id) else None
        return cls(sense.id, sense.digest, revision, (sense.lemma,), sense.pos, sense.text, position, sense)

    def hashes(self, sense: Sense) -> bool:
        return _same_digest(sense.digest, self.digest)


class Found(NamedTuple):
    sense: Sense
    pos: str  # as it was when it was saved

    def reclassed(self, revision: int) -> bool:
        """Whether it went from one major word class to another, and no mend accounts for that."""
        mended = any(mend.field == "pos" for mend in _since(self.sense, revision))
        return not mended and self.pos != self.sense.pos and {self.pos, self.sense.pos} <= _MAJOR


def recognise(saved: Saved, candidates: Sequence[Sense], spellings: Collection[str] = ()) -> Found | None:
    """Of some senses in their source's order, the one that was saved, if its source is unchanged.

    `spellings` are the source's own parts of speech. One that lexlink did not know was hashed as it stood.
    """
    fits = _fitting(saved, candidates, None) or _fitting(saved, candidates, spellings)
    if len(fits) > 1 and any(mend.change != "read" for found in fits for mend in found.sense.mends):
        fits = _closest(saved, fits)
    if saved.twin is None:
        named = [found for found in fits if found.sense.id == saved.id] or fits
        # Of several senses that say the very same, there is no telling which was meant.
        return named[0] if len(named) == 1 else None
    if len(fits) == 1 and saved.hashes(fits[0].sense):
        return fits[0]
    return fits[saved.twin] if saved.twin < len(fits) else None


def earlier_lemmas(sense: Sense) -> list[str]:
    """The headwords that earlier readers gave a sense, if they were not its own; or their skeletons."""
    mends = [mend for mend in sense.mends if mend.field == "lemma"]
    return [lemma for mend in mends for lemma in mend.was or [skeleton(sense.lemma)]]


def skeleton(text: str) -> str:
    """What a text has in any code page: each letter beyond ASCII is one other such letter there."""
    return text.encode("ascii", "replace").decode()


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _fitting(saved: Saved, candidates: Sequence[Sense], spellings: Collection[str] | None) -> list[Found]:
    """Without `spellings`, the senses that fit in the part of speech that they have, or were mended to."""
    fits = []
    for sense in candidates:
        mends = _since(sense, saved.revision)
        if spellings is None and not any(mend.field == "pos" for mend in mends):
            classes = [sense.pos]
        elif saved.copy:
            classes = [saved.pos]
        elif not mends and saved.text and words(saved.text) != words(sense.text):
            continue  # which saves trying every part of speech
        else:
            classes = list(dict.fromkeys([sense.pos, saved.pos, "", *pos_names(), *(spellings or ())]))
        if (pos := _earlier_pos(saved, sense, mends, classes)) is not None:
            fits.append(Found(sense, pos))
    return fits


def _closest(saved: Saved, fits: list[Found]) -> list[Found]:
    """A mended sense fits loosely, and so may its neighbour. Those that were twins read alike still."""
    from rapidfuzz.distance import Indel

    if not (had := words(saved.text)):
        return fits
    distances = [
        (saved.twin is None and found.sense.id != saved.id, Indel.distance(had, words(found.sense.text)))
        for found in fits
    ]
    return [found for found, distance in zip(fits, distances, strict=True) if distance == min(distances)]


def _since(sense: Sense, revision: int) -> list[Mend]:
    return [mend for mend in sense.mends if mend.revision > revision]


def _earlier_pos(saved: Saved, sense: Sense, mends: list[Mend], classes: list[str]) -> str | None:
    """The part of speech that a sense had if it is the saved one, and otherwise None."""
    if saved.text and any(mend.change == "recoded" for mend in mends):
        is_same = skeleton(saved.text) == skeleton(sense.text) and _has_headword(saved, sense)
        return sense.pos if is_same else None
    vague = [mend for mend in mends if mend.was is None and mend.field != "pos"]
    choices = {mend.field: _earlier_values(saved, sense, mend.field) for mend in vague}
    for mend in reversed(mends):
        if mend.was is not None:
            choices.setdefault(mend.field, []).insert(0, _as_value(mend.field, mend.was, sense))
    line = words(saved.text) if choices else []
    for values in product(*choices.values()):
        earlier = replace(sense, **dict(zip(choices, values, strict=True)))
        if line and words(earlier.text) != line:
            continue
        for pos in classes:
            earlier.pos = pos
            if saved.hashes(earlier):
                return pos if _accounted_for(earlier, sense, vague) else None
    # A links file does not show what a reworded example said. Its line of text has to do.
    is_hidden = any(mend.change in ("reworded", "replaced") and mend.field not in _LINE for mend in vague)
    if not (is_hidden and saved.text and _has_headword(saved, sense)) or saved.copy:
        return None
    if choices.keys().isdisjoint(_LINE):
        return sense.pos if saved.text == sense.text else None
    return sense.pos if _within([saved.text], [sense.text]) or _within([sense.text], [saved.text]) else None


def _has_headword(saved: Saved, sense: Sense) -> bool:
    """Where no hash vouches for a sense, it must at least have the saved id or headword."""
    known = {skeleton(lemma).casefold() for lemma in saved.lemmas}
    lemmas = [sense.lemma, *earlier_lemmas(sense)]
    return sense.id == saved.id or any(skeleton(lemma).casefold() in known for lemma in lemmas)


def _as_value(field: str, texts: tuple[str, ...], sense: Sense) -> Any:
    if isinstance(getattr(sense, field), str):
        return "".join(texts)
    return tuple(map(Translation, texts)) if field == "translations" else texts


def _earlier_values(saved: Saved, sense: Sense, field: str) -> list[Any]:
    """What a mended field may have held."""
    if saved.copy:
        return [getattr(saved.copy, field)]
    now = getattr(sense, field)
    gloss, arrow, translations = saved.text.rpartition(" → ")
    if isinstance(now, str):
        gloss = gloss if arrow else saved.text
        indicator, _, definition = gloss.partition(" — ")
        return list(dict.fromkeys(["", now, gloss, indicator if field == "indicator" else definition]))
    values = [*(now[:n] for n in range(min(len(now), _MOST_ITEMS))), now]
    if field == "translations":
        values += [tuple(map(Translation, items)) for items in (translations.split("; "), [translations])]
    elif field in ("synonyms", "examples"):  # the line shows these if there is nothing else
        values += [tuple(saved.text.split("; ")), (saved.text,)]
    return list(dict.fromkeys(values))


def _accounted_for(earlier: Sense, sense: Sense, mends: list[Mend]) -> bool:
    """Whether the mended fields differ only in the way that the mends would make them."""
    fields = {mend.field for mend in mends} - {mend.field for mend in mends if mend.change == "replaced"}
    changes = {mend.change for mend in mends if mend.field in fields}
    if "reworded" in changes:  # which may add words to one field and take them from another
        before, after = _texts(earlier, fields), _texts(sense, fields)
        return all(
            _within(_texts(earlier, [field]), after) or _within(_texts(sense, [field]), before)
            for field in fields
        ) and (bool(words(" ".join(after))) or not words(" ".join(before)))
    had, has = (Counter(words(" ".join(_texts(each, fields)))) for each in (earlier, sense))
    return had <= has if "read" in changes else had == has


def _texts(sense: Sense, fields: Collection[str]) -> list[str]:
    texts = []
    for field in fields:
        value = getattr(sense, field)
        for item in [value] if isinstance(value, str) else value:
            texts.append(item.text if isinstance(item, Translation | Label) else item)
    return texts


def _within(texts: list[str], others: list[str]) -> bool:
    """Whether each word of some texts stands in the others, however those are spaced."""
    letters = "".join(words("".join(others)))
    return all(word in letters for text in texts for word in words(text))


def _same_digest(digest: str, saved: str) -> bool:
    """A spreadsheet takes the bare digest 730834123456 or 12345678e123 for a number, and rounds it."""
    if digest == saved:
        return True
    if not (_NUMBER.fullmatch(digest) and (shown := _NUMBER.fullmatch(saved))):
        return False
    rounded = "E" in saved or "+" in saved
    if not rounded and not saved.isdigit():
        return False
    tolerance = 10.0 ** -min(len(shown[2] or ""), 14) if rounded else 1e-14
    return isclose(float(digest), float(saved.replace(",", ".")), rel_tol=tolerance)
