"""Articles as entries, whatever file they came from."""

import re
from collections.abc import Iterable, Iterator
from statistics import median

from lexlink.formats.articles.article import EXAMPLE_TRANSLATION, PRONUNCIATION, Article, Piece
from lexlink.formats.articles.outline import Part, outline
from lexlink.formats.drafts import Draft, add_parent
from lexlink.formats.reader import Reader, tidy, with_pronunciation
from lexlink.lexicon import Entry, Sense, Translation
from lexlink.text.genders import gender_of_noun
from lexlink.text.headwords import listed_items
from lexlink.text.languages import known_language, same_language

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>")
_PAIR = re.compile(r"(?<![^\W\d])([^\W\d]{2,})(?: ?[-–>→] ?| to )([^\W\d]{2,})")
_LONGEST_TRANSLATION = 5  # words


class ArticleReader(Reader):
    source = ""  # the language of the headwords, and
    explaining = ""  # that of the articles, where the file or its title names them

    def name_languages(self, source: str, explaining: str) -> None:
        self.source, self.explaining = (known_language(name) or "" for name in (source, explaining))

    def set_title(self, title: str) -> None:
        """A title such as `English-French FreeDict Dictionary` is all that most files say of languages."""
        self.about.title = tidy(title)
        for pair in _PAIR.finditer(self.about.title):
            if not self.source and known_language(pair[1]) and known_language(pair[2]):
                self.name_languages(pair[1], pair[2])

    def entries(self, articles: Iterable[Article]) -> Iterator[Entry]:
        return self.finished([entry for article in articles for entry in self.entries_of(article)])

    def finished(self, entries: list[Entry]) -> Iterator[Entry]:
        """The entries, with translations in place of definitions if the whole dictionary is bilingual."""
        senses = [sense for entry in entries for sense in entry.senses]
        if self._is_bilingual(senses):
            for sense in senses:
                if not sense.translations:
                    self._translate(sense)
        return iter(entries)

    def new_entry(self, headwords: Iterable[str]) -> Entry:
        lemma, *variants = dict.fromkeys(filter(None, map(tidy, headwords))) or [""]
        return Entry(lemma, "", self.source or self.unstated, [], variants=tuple(variants))

    def entries_of(self, article: Article) -> list[Entry]:
        entry = self.new_entry(article.headwords)
        entry.under = article.under
        self._add(outline(article), Sense("", entry.lemma, "", entry.language), entry, "")
        if not entry.senses:
            self.about.notes["articles without a sense"] += 1
        return self.parted(*filter(self.kept, [entry]))

    def _add(self, part: Part, above: Sense, entry: Entry, number: str) -> None:
        draft = self._draft(part)
        draft.synonyms = [word for word in draft.synonyms if word != entry.lemma]
        draft.number, first = number, len(entry.senses)
        start, entry.pronunciation = first, entry.pronunciation or draft.pronunciation
        numbers = [each.number.value for each in part.parts if each.number]
        has_classes = any(each.pos and not each.number for each in part.parts)
        if part.parts and draft.says_something and (min(numbers, default=0) > 1 or has_classes):
            # A sense of its own, beside the others: the first often goes without its number.
            draft.number = number or "1" * bool(numbers)
            entry.senses.append(draft.under(above))
            draft, first = Draft(draft.pos), first + 1
        sense = draft.under(above)
        items = sum(each.is_item and not each.pos for each in part.parts)
        for position, each in enumerate(part.parts, 1):
            shown = each.number.shown if each.number else str(position) * (items > 1 and not each.pos)
            self._add(each, sense, entry, shown)
        if len(entry.senses) == first:
            if draft.says_something or (draft.examples and (part.number or not entry.senses)):
                entry.senses.append(sense)
        elif part.number or part.is_item:
            add_parent(entry, first, sense, draft)
        if part.pos == "noun":
            self.give_gender(entry.senses[start:], gender_of_noun(part.pos_text))

    def _draft(self, part: Part) -> Draft:
        if (
            part.is_empty and part.pos_text.isalpha() and part.pos_text[3:] and not part.pieces
        ):  # the translation of `Hauptwort` is no word class
            return Draft(definitions=[part.pos_text])
        draft = Draft(part.pos)
        for piece in part.pieces:
            if piece.role == "aside":
                if piece.said and self._take_aside(piece, draft):
                    continue
                self.unmapped[piece.text] += 1
                self.about.unread[piece.text] += piece.size
            elif piece.role == "grammar":
                self.add_label(draft, piece.text, None)
            elif piece.role == "translations":
                for text in listed_items(piece.text, ",;，；"):
                    self.add_text(draft, "translations", text, self.explaining)
            else:
                getattr(draft, piece.role).append(piece.text)
        if part.lines:
            *lines, last = part.lines
            draft.definitions = ["".join(line + (" " if line[-1] in ".:" else "; ") for line in lines) + last]
        return draft

    def _take_aside(self, piece: Piece, draft: Draft) -> bool:
        """Give a pronunciation or an example's translation to what stands before it."""
        if piece.text == EXAMPLE_TRANSLATION and draft.examples:
            self.translate_example(draft, draft.examples[-1], piece.said, self.explaining)
        elif piece.text != PRONUNCIATION or draft.examples:
            return False
        elif draft.translations:
            draft.translations[-1] = self.described(
                draft.translations[-1], "translation_pronunciation", piece.said
            )
        else:
            draft.pronunciation = with_pronunciation(draft.pronunciation, piece.said)
        return True

    def _is_bilingual(self, senses: list[Sense]) -> bool:
        source, explaining = self.source or self.unstated, self.explaining or self.into or self.target
        if source and explaining:
            return not same_language(source, explaining)
        texts = [sense.definition for sense in senses[:: len(senses) // 2000 + 1] if sense.definition]
        return median([_words(re.split("[;,]", text)[0]) for text in texts] or [0]) < 3

    def _translate(self, sense: Sense) -> None:
        """Short items are translations. A longer paraphrase stays a definition."""
        language, kept, words = self.explaining or self.into, [], []
        for part in listed_items(sense.definition, ";；"):
            items = listed_items(part, ",，")
            if all(0 < _words(item) <= _LONGEST_TRANSLATION for item in items):
                words += items
            else:
                kept.append(part)
        if words:
            sense.definition = "; ".join(kept)
            sense.translations = tuple(
                Translation(w, language) for w in words if self.wants_glosses(language)
            )


def _words(text: str) -> int:
    return len(_BRACKETED.sub("", text).split())
