"""Searching a project's lexemes: what comes first, and what is shown of a match."""

from lexlink.lexicon import Lexeme
from lexlink.project.lexemes import caseless, folded, searched

_BEFORE = 12  # characters shown ahead of a match

# A lexeme's text has a line for its headword and for each translation, as written and folded.
NEARNESS = """NOT instr(text, char(10) || :written || char(10)), folded != :text,
    NOT instr(text, char(10) || :text || char(10)), instr(folded, :text) != 1,
    NOT instr(text, ' ' || :text || ' '), NOT instr(folded, :text)"""


def terms(typed: str) -> dict[str, str]:
    """The values that `NEARNESS` names."""
    return {"text": folded(typed.strip()), "written": caseless(typed.strip())}


def matched(lexeme: Lexeme, typed: str) -> str:
    """The piece of a lexeme that fits a search best; nothing if that is the headword."""
    text, written = folded(typed.strip()), caseless(typed.strip())
    pieces = [piece for piece in searched(lexeme) if text in folded(piece)]
    best = min(pieces, key=lambda p: (caseless(p) != written, folded(p) != text, len(p)), default="")
    start = folded(best).find(text) - _BEFORE
    return "" if best == lexeme.lemma else f"…{best[start:]}" if start > 0 else best
