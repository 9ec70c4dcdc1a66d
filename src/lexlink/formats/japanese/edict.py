"""EDICT and EDICT2: one entry a line, as in `銀行 [ぎんこう] /(n) bank/banking institution/(P)/`."""

import re
from collections.abc import Iterator

from lexlink.files import FilePath
from lexlink.formats.drafts import Draft, by_part_of_speech
from lexlink.formats.japanese import codes
from lexlink.formats.lines import LineReader
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Entry, Sense

_LINE = re.compile(r"(?P<written>[^\[/]+?) ?(?:\[(?P<readings>[^\]]*)\] ?)?/(?P<fields>.*/|)")
_TAG = re.compile(r"\(((?:[^()]|\([^()]*\))*)\) ?|\{([^{}]*)\} ?")
_NOTE = re.compile(r"\([^()]*\)")  # after a spelling: how common it is, or which others it goes with
_SOURCE_WORD = re.compile(r" ?\((?:[a-z]{3}|wasei):[^()]*\)")


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader = _Edict(path, options, about)
    for line in reader.matches(_LINE, "WORD [reading] /gloss/"):
        spellings = _NOTE.sub("", f"{line['written']};{line['readings'] or ''}").split(";")
        lemma, *variants = dict.fromkeys(filter(None, map(str.strip, spellings))) or [""]
        fields = [field.strip() for field in line["fields"].split("/")]
        if lemma in ("？？？", "？？？？"):  # the file's header
            about.title, about.licence = fields[0], "".join(fields[1:2])
            continue
        entry = Entry(lemma, "", "ja", [], variants=tuple(variants))
        if reader.kept(entry):
            entry.pronunciation = _NOTE.sub("", line["readings"] or "").partition(";")[0].strip()
            reader.add_senses(entry, list(filter(None, fields)))
            yield from by_part_of_speech(entry)


class _Edict(LineReader):
    def add_senses(self, entry: Entry, fields: list[str]) -> None:
        if fields and (last := re.fullmatch(r"EntL(\d+)X?", fields[-1])):
            entry.id, fields = last[1], fields[:-1]
        drafts: list[Draft] = []
        for field in fields:
            tags, gloss = self._tags(field, len(drafts) + 1)
            if tags.number or not drafts:
                drafts.append(tags)
            else:
                drafts[-1].labels += tags.labels
            if gloss := _SOURCE_WORD.sub("", gloss).strip():
                self.add_text(drafts[-1], "translations", gloss, self.into or "en")
        pos = ""
        for number, draft in enumerate(drafts, 1):
            draft.id, pos = entry.id and f"{entry.id}-{number}", draft.pos or pos
            if draft.translations:
                entry.senses.append(draft.under(Sense("", entry.lemma, pos, "ja")))

    def _tags(self, field: str, next_number: int) -> tuple[Draft, str]:
        """What the brackets at a field's start say, and the gloss, which may have brackets of its own."""
        draft, known, own, position = Draft(), [], "", 0
        while tag := _TAG.match(field, position):
            position, text = tag.end(), tag[1] or tag[2] or ""
            parts = [part.removesuffix(":") for part in text.split(",")]
            if text == str(next_number):
                draft.number = text
            elif all(map(codes.is_code, parts)):
                known += parts
            elif tag[2]:
                self.add_label(draft, text, "domain")
            elif text.startswith("See "):
                draft.related += map(codes.referred_word, text.removeprefix("See ").split(","))
            elif text.endswith(" only") and not text.isascii():
                self.unmapped["restriction to a spelling"] += 1
            else:
                own += tag[0]
        codes.add_codes(draft, known)
        return draft, own + field[position:]
