"""The codes that JMdict and EDICT share, such as `v5r`, `uk` and `comp`."""

import re
from collections.abc import Sequence
from functools import cache

from lexlink.formats.drafts import Draft
from lexlink.lexicon import Label, LabelKind

_CLASSES = {
    "proper noun": "n-pr",
    "prefix": "pref|n-pref",
    "suffix": "suf|n-suf",
    "noun": "n|n-adv|n-t",
    "adjective": "adj(-[a-z]+)?|aux-adj",
    "adverb": "adv(-to)?",
    "verb": r"v[1245][a-z]*(-[a-z])?|v[knrsz]|vs-[cis]|v-unspec|aux(-v)?|cop(-da)?",
    "pronoun": "pn",
    "particle": "prt",
    "conjunction": "conj",
    "interjection": "int",
    "numeral": "num",
    "classifier": "ctr",
    "phrase": "exp",
}
_LABELS: dict[LabelKind, str] = {
    "register": "arch=archaic, chn=childish, col=informal, dated, derog=derogatory, euph=euphemistic, "
    "fam=familiar, fem=women's speech, form=formal, hist=historical, hon=honorific, hum=humble, "
    "id=idiomatic, "
    "joc=humorous, litf=literary, male=men's speech, m-sl=manga slang, net-sl=internet slang, obs=obsolete, "
    "obsc=obscure, poet=poetic, pol=polite, rare, sens=sensitive, sl=slang, vulg=vulgar, X=vulgar",
    "grammar": "abbr=abbreviation, on-mim=mimetic, proverb, quote=quotation, uk=usually in kana, "
    "uK=usually in kanji, vi=intransitive, vt=transitive, yoji=four-character idiom",
    "domain": "agric=agriculture, anat=anatomy, archit=architecture, astron=astronomy, aviat=aviation, "
    "baseb=baseball, biochem=biochemistry, biol=biology, bot=botany, Buddh=Buddhism, bus=business, "
    "chem=chemistry, Christn=Christianity, comp=computing, econ=economics, elec=electricity, "
    "engr=engineering, finc=finance, food, geol=geology, geom=geometry, gramm=grammar, hanaf=hanafuda, law, "
    "ling=linguistics, MA=martial arts, mahj=mahjong, math=mathematics, med=medicine, mil=military, music, "
    "pharm=pharmacology, phil=philosophy, physics, physiol=physiology, psych=psychology, Shinto, shogi, "
    "sports, sumo, tradem=trademark, vidg=video games, zool=zoology",
    "region": "bra=Brazil, hob=Hokkaido, ksb=Kansai, ktb=Kanto, kyb=Kyoto, kyu=Kyushu, nab=Nagano, "
    "osb=Osaka, rkb=Ryukyu, thb=Tohoku, tsb=Tosa, tsug=Tsugaru",
}
LABELS = {
    item.partition("=")[0]: Label(kind, item.rpartition("=")[2])
    for kind, items in _LABELS.items()
    for item in items.split(", ")
}
# These tell of a spelling or of how common a word is, and nothing of a meaning.
OF_SPELLINGS = frozenset(["P", "ateji", "gikun", "iK", "ik", "io", "oK", "ok", "rK", "rk", "sK", "sk", "unc"])


@cache
def word_class(code: str) -> str:
    return next((name for name, codes in _CLASSES.items() if re.fullmatch(codes, code)), "")


def is_code(text: str) -> bool:
    return text in LABELS or text in OF_SPELLINGS or bool(word_class(text))


def add_codes(draft: Draft, codes: Sequence[str]) -> None:
    """The first word class is the sense's: `n,vs` is a noun. Only `exp` gives way, so `exp,v5r` is a verb."""
    classes = [name for name in map(word_class, codes) if name]
    draft.pos = min(classes, key="phrase".__eq__, default=draft.pos)
    draft.labels += [LABELS[code] for code in codes if code in LABELS]


def referred_word(reference: str) -> str:
    """The word in a cross-reference, which may go on with a reading and a sense number: `橋・はし・1`."""
    word = re.sub(r"(・\d+| ?\(\d+\))$", "", reference.strip())
    # Words in katakana have such dots of their own, and no reading.
    return word if re.fullmatch("[\u30a0-\u30ff]+", word) else re.split(r"[・(【]", word)[0]
