"""Writing a new wordnet as WN-LMF 1.1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import BinaryIO

from lexlink.errors import LexlinkError
from lexlink.formats.wordnets.letters import letter_of
from lexlink.formats.wordnets.model import Member, NewWordnet
from lexlink.formats.xml_output import escaped, language_or_und, xml_id
from lexlink.lexicon import Dictionary, Sense

_START = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_Relations = dict[str, list[tuple[str, str]]]  # by synset: the kind of each relation, and its target


def write(wordnet: NewWordnet, stream: BinaryIO) -> None:
    if not wordnet.members:
        raise LexlinkError("no word is sure enough, and WN-LMF has no empty wordnets; lower the threshold")
    stream.writelines(element.encode() for element in _Writer(wordnet).elements())


class _Writer:
    def __init__(self, wordnet: NewWordnet) -> None:
        self.wordnet, self.id = wordnet, xml_id(wordnet.imprint.lexicon.id)
        # Where lexicons share a synset, its definition is in the language of the first.
        self.originals: dict[str, Sense] = {s.synset: s for s in reversed(list(wordnet.original.senses))}
        self.members: dict[str, list[tuple[float, str]]] = defaultdict(list)  # their confidences and ids
        self.synset_ids: dict[str, str] = {}
        lexicon = wordnet.original.lexicon
        prefix = f"{lexicon.id}-" if lexicon else ""
        self.prefix = prefix if all(id.startswith(prefix) for id in wordnet.original.synsets) else ""

    def elements(self) -> Iterator[str]:
        yield _START
        yield from self._header()
        words = groupby(self.wordnet.members, lambda member: (member.lemma, letter_of(member.pos)))
        for (lemma, letter), members in words:
            yield "".join(self._entry(lemma, letter, members))
        relations = _own_relations(list(self.members), self.wordnet.original, self.originals)
        for synset in sorted({*self.members, *relations}):
            yield "".join(self._synset(synset, relations.get(synset, [])))
        yield "  </Lexicon>\n</LexicalResource>\n"

    def _header(self) -> Iterator[str]:
        wordnet, imprint = self.wordnet, self.wordnet.imprint
        sources = (wordnet.original, *wordnet.bilinguals)
        attributes = {
            "id": self.id,
            "label": imprint.title,
            "language": language_or_und(wordnet.language),
            "email": imprint.email,
            "license": imprint.licence,
            "version": imprint.lexicon.version,
            "status": "unchecked",
            "confidenceScore": f"{sum(m.confidence for m in wordnet.members) / len(wordnet.members):.4f}",
            "dc:creator": "lexlink",
            "dc:source": "; ".join(each.cited_name for each in sources),
            "dc:rights": "; ".join(f"{each.cited_name}: {each.licence or 'not stated'}" for each in sources),
        }
        yield (
            "  <Lexicon" + "".join(f' {name}="{escaped(text)}"' for name, text in attributes.items()) + ">\n"
        )
        if (required := wordnet.original.lexicon) and required.id:
            yield f'    <Requires id="{xml_id(required.id)}" version="{escaped(required.version)}"/>\n'

    def _entry(self, lemma: str, letter: str, members: Iterable[Member]) -> Iterator[str]:
        """Ids are made of the word and the synset, so that they stay the same in the next edition."""
        name = xml_id(f"w.{lemma}-{letter}")
        yield f'    <LexicalEntry id="{self.id}.{name}">\n'
        yield f'      <Lemma writtenForm="{escaped(lemma)}" partOfSpeech="{letter}"/>\n'
        for member in members:
            synset = self._synset_id(member.synset)
            id = f"{synset}.{name}"
            self.members[member.synset].append((member.confidence, id))
            status = "checked" if member.judged_by == "person" else "unchecked"
            judge = f"; judged by {member.judged_by}" if member.judged_by not in ("", "person") else ""
            note = escaped(f"through {member.through}{judge}")
            yield (
                f'      <Sense id="{id}" synset="{synset}"'
                f' confidenceScore="{member.confidence}" status="{status}"'
                f' dc:source="{escaped(member.sources)}" note="{note}"/>\n'
            )
        yield "    </LexicalEntry>\n"

    def _synset(self, synset: str, relations: list[tuple[str, str]]) -> Iterator[str]:
        original = self.originals.get(synset) or Sense()
        members = sorted(self.members.get(synset, ()), key=lambda member: -member[0])
        filling = f'members="{" ".join(id for _, id in members)}"' if members else 'lexicalized="false"'
        yield (
            f'    <Synset id="{self._synset_id(synset)}" ili="{escaped(_ili(original))}"'
            f' partOfSpeech="{letter_of(original.pos)}" {filling} dc:identifier="{escaped(synset)}">\n'
        )
        if original.definition:
            language = language_or_und(original.language)
            yield f'      <Definition language="{language}">{escaped(original.definition)}</Definition>\n'
        for kind, target in relations:
            yield f'      <SynsetRelation relType="{kind}" target="{self._synset_id(target)}"/>\n'
        yield "    </Synset>\n"

    def _synset_id(self, synset: str) -> str:
        if synset not in self.synset_ids:
            self.synset_ids[synset] = xml_id(f"{self.id}-{synset.removeprefix(self.prefix)}")
        return self.synset_ids[synset]


def _ili(sense: Sense | None) -> str:
    """`in` asks for a new ILI, and joins nothing."""
    return sense.ili if sense and sense.ili != "in" else ""


def _own_relations(synsets: list[str], original: Dictionary, senses: dict[str, Sense]) -> _Relations:
    """The hypernymy above these synsets that cannot be borrowed from the original, for want of an ILI."""
    relations: _Relations = defaultdict(list)
    waiting, seen = list(synsets), set(synsets)
    while waiting:
        synset = waiting.pop()
        for hypernym in original.synsets.get(synset, ()):
            if not (_ili(senses.get(synset)) and _ili(senses.get(hypernym))):
                kind = "instance_" if (synset, hypernym) in original.instances else ""
                relations[synset].append((f"{kind}hypernym", hypernym))
                relations[hypernym].append((f"{kind}hyponym", synset))
            if hypernym not in seen:
                seen.add(hypernym)
                waiting.append(hypernym)
    return relations
