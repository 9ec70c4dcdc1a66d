"""CC-CEDICT, and the dictionaries that took its form: `銀行 银行 [yin2 hang2] /bank/CL:家[jia1]/`."""

import re
from collections.abc import Iterator

from lexlink.files import FilePath
from lexlink.formats.drafts import Draft
from lexlink.formats.lines import LineReader
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.text.headwords import listed_items
from lexlink.text.labels import label_kind
from lexlink.text.languages import base_language

# The second version doubles the square brackets, and CC-Canto adds Cantonese in braces and a comment.
_LINE = re.compile(
    r"(?!#)(?P<traditional>\S+) (?P<simplified>\S+) \[\[?(?P<pinyin>[^\]]*)\]\]? "
    r"(?:\{[^}]*\} )?/(?P<senses>.*)/(?: ?#.*)?"
)
# As in 銀行|银行[yin2 hang2]
_WORD = re.compile(r"(?<![^\s,:(])(?:([^\s|\[,:(]+)\|)?([^\s|\[,:(]+)\[\[?[A-Za-z][^\[\]]*\]\]?")
_BARE_PAIR = re.compile(r"(?<![^\x00-\x7f])([^\x00-\x7f]+)\|([^\x00-\x7f]+)")
_CLASSIFIERS = re.compile(r"^CL:(.*)| ?\(CL:([^()]*)\)")
_PRONUNCIATION = re.compile(r"^\(?(?:\w+ ){1,2}pr\. .*| ?\((?:\w+ ){1,2}pr\. [^()]*\)")
_POINTER = re.compile(r"(?:see(?: also)?|(?:\w+ )?variant of|also written|same as|used in|abbr\. \w+) [^ -~]")
_LABEL = re.compile(r"^\(([\w.]+)\) | \(([\w.]+)\)$")
_TRADITIONAL = re.compile(r"-(Hant|TW|HK|MO)\b")
# The dictionaries of this form name themselves in their first comment.
_TARGETS = {"HanDeDict": "de", "CFDICT": "fr", "CHDICT": "hu"}


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader = _Cedict(path, options, about)
    for line in reader.matches(_LINE, "TRADITIONAL SIMPLIFIED [pin1 yin1] /gloss/"):
        if not about.title:
            reader.read_header()
        spellings = dict.fromkeys(line.group("traditional", "simplified")[:: 1 if reader.traditional else -1])
        lemma, *variants = spellings
        entry = Entry(lemma, "", reader.chinese, [], variants=tuple(variants))
        if reader.kept(entry):
            entry.pronunciation = line["pinyin"].strip()
            reader.add_senses(entry, line["senses"].split("/"))
            yield entry


class _Cedict(LineReader):
    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.chinese = self.unstated if base_language(self.unstated) in ("zh", "yue") else "zh"
        self.traditional = bool(_TRADITIONAL.search(self.chinese))

    def read_header(self) -> None:
        header = "\n".join(self.comments)
        self.about.title = next((name for name in _TARGETS if name in header), "CC-CEDICT")
        self.into = self.into or _TARGETS.get(self.about.title, "en")
        if licence := re.search(r"^#! license=(.*)", header, re.M):
            self.about.licence = licence[1]

    def add_senses(self, entry: Entry, fields: list[str]) -> None:
        """Slashes part the senses, and semicolons the glosses of one."""
        drafts: list[Draft] = []
        for field in fields:
            draft, text = Draft(), _PRONUNCIATION.sub("", field)
            if classifiers := _CLASSIFIERS.search(text):
                text = _CLASSIFIERS.sub("", text)
                # In a field of their own they go with the senses before them.
                for each in [draft] if text else [each for each in drafts if not each.collocates]:
                    each.collocates += map(self._word, _WORD.finditer(classifiers[0]))
            if text := text.strip():
                self._add_glosses(draft, text)
                drafts += [draft] if draft.says_something else []
        entry.senses = [draft.under(Sense("", entry.lemma, "", entry.language)) for draft in drafts]

    def _add_glosses(self, draft: Draft, text: str) -> None:
        named = list(map(self._word, _WORD.finditer(text)))
        text = _BARE_PAIR.sub(self._word, _WORD.sub(self._word, text))
        while (label := _LABEL.search(text)) and (kind := label_kind(name := label[1] or label[2])):
            self.add_label(draft, name, kind)
            text = text[: label.start()] + text[label.end() :]
        if _POINTER.match(text):
            draft.definitions.append(text)
            draft.related += named
        else:
            for gloss in listed_items(text, ";"):
                self.add_text(draft, "translations", gloss, self.into)

    def _word(self, match: re.Match[str]) -> str:
        return (self.traditional and match[1]) or match[2]
