"""Words as dictionaries print them, for formats that have only plain text."""

from lexlink.lexicon import Addition, Translation
from lexlink.text.genders import short_gender


def transcription(pronunciation: str, marks: str = "/") -> str:
    """Each between slashes, unless it brings one of the marks."""
    items = filter(None, pronunciation.split(", "))
    return " ".join(item if item[0] in marks else f"/{item}/" for item in items)


def printed_word(word: Translation) -> str:
    """Such as `Fresse /ˈfʁɛsə/ {f} [vulgar]`."""
    grammar = [short_gender(word.gender)] if word.gender else []
    grammar += [label.text for label in word.labels if label.kind == "grammar"]
    usage = [label.text for label in word.labels if label.kind != "grammar"]
    parts = [word.text, transcription(word.pronunciation)]
    parts += [f"{{{', '.join(grammar)}}}" if grammar else "", f"[{', '.join(usage)}]" if usage else ""]
    return " ".join(filter(None, parts))


def printed(addition: Addition) -> str:
    """A translation with what is said of it, and an example with its translations."""
    translations = " | ".join(each.text for each in addition.translations)
    return f"{addition.text} → {translations}" if translations else printed_word(addition.word)
