"""How many of `enrich`'s additions are right, as Markdown. `python -m training.link` must have run.

python -m benchmarks.enrich [test] [training]
python -m benchmarks.enrich draw SEED       # 100 additions to eng-pol from WordNet, to be read
"""

import random
import sys
from typing import NamedTuple

import lexlink
from benchmarks.tables import row, table
from lexlink.embeddings import vectors
from lexlink.engine.labelling import UNKNOWN, Labelled, unlabelled
from lexlink.engine.method import score_all
from lexlink.enriching.fields import DEFAULT_FIELDS, JUSTIFIED
from lexlink.enriching.lending import Lender, Said
from lexlink.enriching.sources import Evidence, loan
from lexlink.enriching.trust import Aim
from lexlink.lexicon import CONVERSE, RELATIONS, Addition, Dictionary, Entry, Link, Sense
from lexlink.linking.links import Links
from lexlink.linking.methods import METHODS
from training.data import DATA, MWSA, MWSA_TRAINED, link_set, wordnet
from training.link.sets import SETS, gold, left_out_path, sample, unknowing, using

BILINGUAL = ("english-polish", "english-irish", "judged-fr", "words-fi", "words-zh", "words-ja")
DEFINED = ("definitions-tr", "hebrew", "propbank-framenet")
MODEL_LABELLED = tuple(f"wordnet+eng-{code}" for code in ("nld", "hun", "ell", "fin", "bul", "jpn", "ind"))
MOST_PAIRS = 14_000  # of a training split
EVERY_LINK = Aim(threshold=0)


class Linked(NamedTuple):
    """A set's links, with the dictionary that is to be enriched on the left."""

    own: list[Sense]
    theirs: list[Sense]
    links: list[Link]
    gold: dict[tuple[str, str], str | None]  # the true links, with their relations where those are known

    def swapped(self):
        links = [
            Link(x.right, x.left, CONVERSE.get(x.relation, x.relation), x.confidence) for x in self.links
        ]
        true = {(right, left): CONVERSE.get(kind, kind) for (left, right), kind in self.gold.items()}
        return Linked(self.theirs, self.own, links, true)


class Outcome(NamedTuple):
    linked: float  # the share of additions that came by a true link
    justified: float  # and by one whose true relation justifies them
    gaining: float  # the share of senses that gained the field in question


def linked(name, labels: Labelled, *, packaged=False):
    """By the model and the vectors that have seen neither the set nor its language, unless `packaged`."""
    grid, is_packaged = labels.grid, packaged or name not in SETS
    with using(vectors.FOLDER if is_packaged else unknowing(name)):
        method = METHODS.get("fast", None if is_packaged else left_out_path("fast", SETS[name].fold))
        method = method.prepare(Dictionary(), Dictionary(), grid.lexemes)
        scores = score_all(method, grid.lexemes)
    links = Links(Dictionary(), Dictionary(), method, unlabelled(grid), scores, method.threshold)
    known, true = set(), {}
    for pair in (labels.linked != UNKNOWN).nonzero()[0]:
        known.add(ids := (grid.left[grid.row[pair]].id, grid.right[grid.column[pair]].id))
        if labels.linked[pair]:
            true[ids] = RELATIONS[labels.relation[pair]] if labels.relation[pair] != UNKNOWN else None
    lefts, rights = {left for left, _ in known}, {right for _, right in known}
    return Linked(
        list({sense.id: sense for sense in grid.left if sense.id in lefts}.values()),
        list({sense.id: sense for sense in grid.right if sense.id in rights}.values()),
        [link for link in links if (link.left.id, link.right.id) in known],
        true,
    )


def outcome(of: Linked, aim, field="definition"):
    own, theirs = (Dictionary([Entry(s.lemma, s.pos, s.language, [s]) for s in side]) for side in of[:2])
    fields = DEFAULT_FIELDS if field == "definition" else [field]
    lent = loan(Lender(own, theirs, "other", fields), Evidence(of.links), aim).additions
    added: list[tuple[tuple[str, str], Addition]] = [
        ((sense.id, addition.source_sense), addition)
        for sense in of.own
        for addition in filter(Said(sense).is_new, lent.get(sense.id, ()))
    ]
    right = [(ids, addition) for ids, addition in added if ids in of.gold]
    justified = sum(addition.field in JUSTIFIED[of.gold[ids] or "exact"] for ids, addition in right)
    gaining = {ids[0] for ids, addition in added if addition.field == field}
    return Outcome(
        len(right) / max(len(added), 1), justified / max(len(added), 1), len(gaining) / len(of.own)
    )


def shares(of: Linked, field="definition"):
    default, every = (outcome(of, aim, field) for aim in (Aim(), EVERY_LINK))
    return default.linked, default.gaining, every.linked, every.gaining


def report(sets, mwsa):
    headings = ("Right", "Senses gaining", "Every link: right", "Every link: senses gaining")
    table("Definitions, labels, examples and synonyms for the right-hand dictionary", "Set", *headings)
    for name, of in sets.items():
        row(name, *shares(of.swapped()))
    table("Translations for WordNet", "Set", *headings)
    for name, of in sets.items():
        if name not in DEFINED[1:]:
            row(name, *shares(of, "translations"))
    table("Two monolingual dictionaries", "MWSA", "Right link", "Right link and relation", "Senses gaining")
    outcomes = {name: outcome(of, Aim()) for name, of in mwsa.items()}
    for name, each in outcomes.items():
        row(name, *each)
    row("**Mean**", *(sum(column) / len(column) for column in zip(*outcomes.values(), strict=True)))


def test():
    def of(name, **options):
        return linked(name, link_set(name, "test")[2], **options)

    sets = {"english-polish, packaged model": of("english-polish", packaged=True)}
    sets |= {name: of(name) for name in (*BILINGUAL, *DEFINED)}
    report(sets, {name: of(name) for name in MWSA})
    table("english-polish at other precisions", "--precision", "Right", "Senses gaining")
    for precision in (0.7, 0.8, 0.9, 0.95):
        result = outcome(sets["english-polish"].swapped(), Aim(precision=precision))
        row(str(precision), result.linked, result.gaining)


def training():
    def of(name):
        return linked(name, sample(gold(name), MOST_PAIRS))

    names = (*BILINGUAL, *MODEL_LABELLED, *DEFINED)
    report({name: of(name) for name in names}, {name: of(name) for name in MWSA_TRAINED})


def draw(seed):
    enriched = lexlink.enrich(DATA / "dictionaries/eng-pol/eng-pol.tei", wordnet())
    senses = list(enriched.dictionary.senses)
    defined = sum(any(added.field == "definition" for added in sense.additions) for sense in senses)
    print(f"{dict(enriched.added)}; {defined:,} of {len(senses):,} senses gain a definition")
    table(f"Additions drawn with seed {seed}", "", "Headword", "Sense", "Field", "Addition")
    for n, (sense, added) in enumerate(random.Random(seed).sample(list(enriched), 100), 1):
        row(n, f"{sense.lemma} ({sense.pos})", sense.text, added.field, added.text)


if __name__ == "__main__":
    if sys.argv[1:2] == ["draw"]:
        draw(int(sys.argv[2]))
    else:
        for chosen in sys.argv[1:] or ["test"]:
            {"test": test, "training": training}[chosen]()
