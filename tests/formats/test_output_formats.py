import pytest

from lexlink.attaching.findings import findings_format
from lexlink.comparing.comparison import comparison_format
from lexlink.errors import UsageError
from lexlink.formats.dictionaries import dictionary_format
from lexlink.formats.links import links_format
from lexlink.formats.wordnets import wordnet_format


@pytest.mark.parametrize(
    "choose", [dictionary_format, links_format, wordnet_format, comparison_format, findings_format]
)
def test_every_output_is_chosen_alike(choose):
    assert [choose(None), choose("out.TSV.gz"), choose("out.doc", "XLSX")] == ["csv", "tsv", "xlsx"]
    with pytest.raises(UsageError, match=r"out\.doc: \w+ are written as .*\.csv.*; or give --output-format"):
        choose("out.doc")
    with pytest.raises(UsageError, match=r"are not written as doc; choose from .*csv"):
        choose("out.csv", "doc")


@pytest.mark.parametrize(
    ("choose", "path", "name", "format"),
    [
        (dictionary_format, None, "xml", "tei"),
        (dictionary_format, None, "turtle", "ontolex"),
        (links_format, None, "turtle", "skos"),
        (links_format, "out.sssom.tsv.gz", None, "sssom"),
        (links_format, "out.sssom.tsv", "tsv", "tsv"),
        (wordnet_format, "out.xml", None, "wn-lmf"),
        (comparison_format, "out.htm", None, "html"),
    ],
)
def test_a_format_has_several_names(choose, path, name, format):
    assert choose(path, name) == format
