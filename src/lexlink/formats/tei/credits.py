"""The sources of additions, in a TEI header."""

from xml.sax.saxutils import escape

from lexlink.formats.marks import credit_line, credits_in
from lexlink.formats.xml_input import Element, text_of
from lexlink.formats.xml_output import legal
from lexlink.formats.xml_reader import withdraw
from lexlink.lexicon import Credit

MADE = "lexlink"  # the `n` of an element that is there only for the credits


def credits_markup(credits: tuple[Credit, ...], *, lex0: bool) -> str:
    name = "bibl" if lex0 else "p"
    lines = "".join(f"<{name}>{escape(legal(credit_line(credit)))}</{name}>" for credit in credits)
    content = f'<listBibl type="dictionaries">{lines}</listBibl>' if lex0 else lines
    return f'<sourceDesc n="{MADE}">{content}</sourceDesc>' if credits else ""


def take_credits(header: Element) -> tuple[Credit, ...]:
    """Take them out, so that nothing in them is read as said of the dictionary itself."""
    credits: list[Credit] = []
    for source in header.findall(f"*/{{*}}sourceDesc[@n='{MADE}']"):
        credits += credits_in(text_of(source))
        withdraw(source)
    return tuple(credits)
