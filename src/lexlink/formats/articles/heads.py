"""What stands before a definition: the headword again, a pronunciation, a word class and labels."""

import re
from functools import lru_cache

from lexlink.formats.articles.numbering import number_at
from lexlink.text.labels import label_kind
from lexlink.text.pos import parts_of_speech

_GRAMMAR = (
    r"(?:(?:in)?transitive|(?:in)?tr(?:ans)?|r[eé]fl|pron|masc|fem|neut|pl(?:ur)?|sing|sg|inv|[mfnti]"
    r"|(?:un)?countable|phrase)\b\.?|a\."
)
_CLASS = re.compile(
    rf"(?P<open>[(\[<]?)(?P<class>(?:(?:in)?transitive |proper |phrasal )?(?P<word>[^\W\d]+)(?P<stop>\.?)"
    rf"(?:,? ?(?:{_GRAMMAR})|(?: &| et|/) ?[a-z]{{1,4}}\b\.?){{0,4}})(?P<close>[)\]>]?)[,:]? ?"
)
_CLASSES = ("noun", "verb", "adjective", "adverb", "pronoun", "preposition", "conjunction", "interjection")
# Word classes in some tagset or language, and everyday words in the articles of others.
_WORDS = re.compile("ad|sam|sub|pro|cop|modal|exclamation|nom|nome|nombre|[cjrpt]", re.I)
_SHORT = ("n", "v", "vt", "vi", "adj", "adv")  # no words, even without a full stop
_PRONUNCIATION = re.compile(r"(?:/[^/]{1,80}/|\\[^\\]{1,80}\\|\[[^\[\]]{1,80}\])[,;]? ?")
_PHONETIC = re.compile("[\u0250-\u02d0]")  # the letters and marks that only the IPA has
_BRACKETS = re.compile(
    r"(?:\(([^()]{1,40})\)|\[([^\[\]]{1,40})\]|<([^<>]{1,40})>|【([^【】]{1,40})】)[.:]? ?"
)
_ABBREVIATION = re.compile(r"_?([^\W\d]{2,12}\.),? ")


def word_class_at(text: str, *, is_marked: bool = False) -> tuple[str, str] | None:
    """The word class that a text starts with, and the rest. `is_marked` says that it was set as grammar."""
    head = _CLASS.match(text)
    if not head or bool(head["open"]) != bool(head["close"]):
        return None
    rest, word = text[head.end() :], head["word"]
    if not rest:
        is_set_off = True
    elif head["open"] or head["stop"] or is_marked or word in _SHORT or ":" in head[0]:
        is_set_off = word.islower() or is_marked
    else:
        number = number_at(rest)
        is_set_off = rest[0] in "[/" or bool(number and number[0].value == 1 and number[0].style != "1")
    pos = _word_class(head["class"], word, is_marked) if is_set_off else ""
    return (pos, rest) if pos else None


@lru_cache(4096)
def _word_class(text: str, word: str, is_marked: bool) -> str:
    if not parts_of_speech(word):
        return ""
    pos = "".join(parts_of_speech(text)[:1])
    is_plain = (pos in _CLASSES and not _WORDS.fullmatch(word)) or text.lower() in ("proper noun", "num.")
    return pos if is_plain or (is_marked and not label_kind(word)) else ""


def after_headword(text: str, headwords: list[str]) -> str | None:
    """The rest of a first line that repeats the headword; None if the line starts in another way."""
    for headword in sorted(headwords, key=len, reverse=True):
        if text[: len(headword)].casefold() != headword.casefold():
            continue
        rest = re.sub(r"^[\d¹²³]?(?:[,:]? |$)(?:[-–—] )?", "", after := text[len(headword) :])
        if after and rest == after:
            continue
        if not rest or rest[0] in "/[\\<" or word_class_at(rest) or number_at(rest):
            return rest
        if re.fullmatch(r"\([^()]*\)", rest):
            return ""
    return None


def after_pronunciation(text: str) -> str | None:
    head = _PRONUNCIATION.match(text)
    return text[head.end() :] if head else None


def transcription(head: str) -> str:
    """What `after_pronunciation` passed over, if it surely is one. Brackets may hold an etymology too."""
    head = head.rstrip(",; ")
    return head if head[0] == "/" or _PHONETIC.search(head) else ""


def labels_at(text: str) -> tuple[list[str], str] | None:
    """The labels that a text starts with, as in `(Bot.)`, `[informal]` or `fig.`, and the rest."""
    if head := _BRACKETS.match(text):
        labels = [label.strip() for label in re.split("[,;&]", head[head.lastindex or 0]) if label.strip()]
        if labels and (head[3] or head[4] or all(map(_is_label, labels))):
            return labels, text[head.end() :]
    elif (head := _ABBREVIATION.match(text)) and label_kind(head[1]) and (len(head[1]) < 7 or text[0] == "_"):
        return [head[1]], text[head.end() :]
    return None


def _is_label(text: str) -> bool:
    words = text.split()
    return len(words) == 1 and (bool(label_kind(text)) or (text.endswith(".") and text[:-1].isalpha()))
