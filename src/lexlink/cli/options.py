"""Options that several commands share, so that each has one spelling."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
SHARE = click.FloatRange(0, 1)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _per_input(name: str, metavar: str, help: str) -> Callable[[Any], Any]:
    return click.option(name, metavar=metavar, multiple=True, help=help)


# These reach a task as its `Reading`.
reading = _together(
    _per_input(
        "--input-format", "NAME", "Format of the inputs. Give this and the next four once, or once per input."
    ),
    _per_input("--encoding", "NAME", "Text encoding of the inputs."),
    _per_input("--mapping", "TOML", "A file that says where your own format keeps each field."),
    _per_input("--language", "CODE", "Language of the headwords."),
    _per_input("--target-language", "CODE", "Keep glosses and translations in this language."),
    click.option(
        "--skip-broken",
        is_flag=True,
        help="Skip and count broken records of Wiktionary, EDICT, CC-CEDICT or DSL.",
    ),
)
# For the commands that pair headwords.
spellings = click.option(
    "--spellings", metavar="FILE", help="A table whose rows each hold several spellings of one headword."
)
output_format = click.option("--output-format", metavar="NAME", help="Format to write, whatever the suffix.")
output = _together(
    click.option(
        "-o",
        "--output",
        metavar="FILE",
        callback=lambda context, option, path: None if path in ("", "-") else path,
        help="Where to write; the suffix names the format.",
    ),
    output_format,
)
model = click.option("--model", metavar="FILE", help="A model from `lexlink train`.")
encoder = click.option("--encoder", metavar="NAME", help="For deep: a Hugging Face model or a folder.")
method = _together(
    click.option(
        "--method", metavar="NAME", help="How to score senses: fast, deep or others.  [default: fast]"
    ),
    model,
    encoder,
)
paper = _together(
    click.option("--wordnet", metavar="FILE", help="For double-layer: a wordnet for Wu-Palmer similarity."),
    click.option("--vectors", metavar="FILE", help="For double-layer: word vectors in word2vec's format."),
)
jobs = click.option("--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores]")
workers = _together(
    jobs,
    click.option("--cluster", metavar="ADDRESS", help="Send the batches to this Dask scheduler."),
)
threshold = click.option("--threshold", type=SHARE, help="Keep what has at least this confidence.")
precision = click.option("--precision", type=SHARE, help="Keep only so much that this share of it is right.")
decisions = click.option("--decisions", metavar="PROJECT", help="A review project whose decisions are final.")
checked = click.option("--checked", is_flag=True, help="Write only the links that a person has accepted.")
gold = _together(
    click.option("--complete", is_flag=True, help="Lexemes that the gold never mentions have no links."),
    click.option(
        "--paper-filter", is_flag=True, help="Leave out abbreviations, symbols and bare translations."
    ),
)
seed = click.option("--seed", type=click.IntRange(0), default=0, help="Seed of the folds and other draws.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
