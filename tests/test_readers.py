import gzip
import io
import json
import tarfile
from xml.sax.saxutils import escape

import pytest
from conftest import pubmed_record, pubmed_set
from hypothesis import given
from hypothesis import strategies as st

from spacy_ppi import InputError, read
from spacy_ppi.core.files import naming_errors
from spacy_ppi.core.records import Article
from spacy_ppi.readers.detect import read_stream
from spacy_ppi.readers.items import parsed

TITLE, FIRST, LAST = "A study of p53", "We studied cells.", "MDM2 binds p53."
FLAT = f"BACKGROUND: {FIRST} RESULTS: {LAST}"
PARTS = (
    f'<AbstractText Label="BACKGROUND">{FIRST}</AbstractText><AbstractText '
    f'Label="RESULTS">{LAST}</AbstractText>'
)
BIOC = {
    "id": "7",
    "passages": [
        {"infons": {"type": "title"}, "offset": 0, "text": TITLE},
        {"infons": {"type": "abstract"}, "offset": 15, "text": FLAT},
    ],
}
FORMATS = {
    "a.xml": pubmed_set(pubmed_record(7, TITLE, PARTS)),
    "a.nbib": (
        f"PMID- 7\nOWN - NLM\nTI  - {TITLE}\nAB  - BACKGROUND: {FIRST} RESULTS: MDM2\n      "
        "binds p53.\nSO  - J. 2020.\n"
    ),
    "a.ris": f"TY  - JOUR\nTI  - {TITLE}\nAB  - {FLAT}\nAN  - 7\nER  - \n",
    "a.txt": (
        f"1. J. 2020 May;1:2.\n\n{TITLE}\n\nDoe J(1).\n\nAuthor information:\n(1)Somewhere.\n\n"
        f"BACKGROUND: {FIRST}\nRESULTS: MDM2 binds\np53.\n\nCopyright 2020.\n\nPMID: 7 "
        "[Indexed]\n"
    ),
    "a.pubtator": f"7|t|{TITLE}\n7|a|{FLAT}\n\n",
    "a.json": json.dumps({"documents": [BIOC]}, indent=1),
    "b.xml": (
        '<collection><document><id>7</id><passage><infon key="type">title</infon>'
        f"<offset>0</offset><text>{TITLE}</text></passage><passage><infon "
        f'key="type">abstract</infon><offset>15</offset><text>{FLAT}</text></passage></document>'
        "</collection>"
    ),
    "a.jsonl": json.dumps({"pmid": 7, "title": TITLE, "abstract": FLAT}) + "\n",
    "a.csv": f"My export\n\npmid;TITLE;Abstract\n;;\n7;{TITLE};{FLAT}\n",
    "a.tsv": f"PMID\tTitle\tAbstract\n7\t{TITLE}\t{FLAT}\n",
    "a.nxml": (
        '<article><front><article-meta><article-id pub-id-type="pmid">7</article-id>'
        f"<title-group><article-title>{TITLE}</article-title></title-group><abstract><sec>"
        f"<title>Background</title><p>{FIRST}</p></sec><sec><title>Results</title><p>{LAST}</p>"
        "</sec></abstract></article-meta></front></article>"
    ),
}
SAVED_AS = {
    "clean": str.encode,
    "windows": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def sections(article):
    return [(section, article.text[start:end]) for start, end, section in article.passages]


def read_bytes(data, name="input"):
    with naming_errors(name):
        return list(parsed(read_stream(io.BytesIO(data), name)))


def jats(body):
    references = "".join(
        f'<ref id="r{n}"><pub-id pub-id-type="pmid">{100 + n}</pub-id></ref>' for n in range(1, 13)
    )
    meta = '<article-meta><article-id pub-id-type="pmc">5</article-id></article-meta>'
    return (
        f"<article><front>{meta}</front><body>{body}</body><back>"
        f"<ref-list>{references}</ref-list></back></article>"
    ).encode()


def cite(*numbers, label=None):
    return (
        '<xref ref-type="bibr" '
        f'rid="{" ".join(f"r{n}" for n in numbers)}">{label or numbers[0]}</xref>'
    )


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_t2_every_format_gives_the_same_article(name, saved_as, write):
    for file_name in name, "wrong.dat":
        (article,) = read(write(file_name, SAVED_AS[saved_as](FORMATS[name])))
        assert article.id == article.pmid == "7"
        assert sections(article) == [("title", TITLE), ("background", FIRST), ("results", LAST)]


def test_t1_inline_markup_adds_and_loses_no_space():
    marked = "<i>MDM2</i> binds p27<sup>Kip1</sup> in H<sub>2</sub>O."
    (article,) = read_bytes(
        pubmed_set(pubmed_record(1, marked, f"<AbstractText>{marked}</AbstractText>")).encode()
    )
    assert article.text == "MDM2 binds p27Kip1 in H2O. MDM2 binds p27Kip1 in H2O."


def test_t5_books_deletions_and_records_without_abstracts():
    book = (
        "<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>A book</BookTitle>"
        "</Book></BookDocument></PubmedBookArticle>"
    )
    deletion = "<DeleteCitation><PMID>8</PMID><PMID>9</PMID></DeleteCitation>"
    articles = read_bytes(
        pubmed_set(
            pubmed_record(1, version=2), book, pubmed_record(3, abstract=""), deletion
        ).encode()
    )
    assert [(a.id, a.version, a.has_abstract, a.deleted) for a in articles] == [
        ("1", 2, True, False),
        ("2", 1, False, False),
        ("3", 1, False, False),
        ("8", 1, False, True),
        ("9", 1, False, True),
    ]


def test_t6_retractions_and_their_notices():
    link = (
        '<CommentsCorrectionsList><CommentsCorrections RefType="Retraction{}"><PMID>99</PMID>'
        "</CommentsCorrections></CommentsCorrectionsList>"
    )
    typed = '<PublicationTypeList><PublicationType UI="D016441"/></PublicationTypeList>'
    records = (
        pubmed_record(1, extra=typed),
        pubmed_record(2, after=link.format("In")),
        pubmed_record(3, after=link.format("Of")),
    )
    flags = [
        (a.id, a.retracted, a.retraction_notice) for a in read_bytes(pubmed_set(*records).encode())
    ]
    assert flags == [("1", True, False), ("2", True, False), ("3", False, True)]


def test_t7_nested_sections_and_captions():
    body = (
        "<sec><title>Materials and Methods</title><sec><title>Cell culture</title><p>Cells "
        "grew.<fig><caption><p>A blot.</p></caption></fig></p></sec></sec>"
    )
    (article,) = read_bytes(jats(body))
    assert article.id == "PMC5"
    assert sections(article)[-2:] == [("methods", "Cells grew."), ("caption", "A blot.")]


@pytest.mark.parametrize(
    "marker",
    [
        f"[{cite(2)}–{cite(5)}]",
        f"{cite(2, label='[2]')}-{cite(5, label='[5]')}",
        cite(2, 3, 4, 5, label="2-5"),
        f"({cite(2, label='2–5')})",
    ],
)
def test_t8_citation_ranges(marker):
    (article,) = read_bytes(jats(f"<p>MDM2 binds p53 {marker}.</p>"))
    assert [citation.pmids for citation in article.citations] == [("102", "103", "104", "105")]


@pytest.mark.parametrize(
    "text",
    [
        f"p53<sup>{cite(12)}</sup>.",
        f"p53.<sup>{cite(12)}</sup>",
        f"p53{cite(12, label='<sup>12</sup>')}.",
    ],
)
def test_t9_a_raised_marker_is_not_glued_to_a_name(text):
    (article,) = read_bytes(jats(f"<p>MDM2 binds {text} Next.</p>"))
    assert article.text == "MDM2 binds p53 [12]. Next."
    assert article.text[article.citations[0].offset :].startswith("[12]")


def bioc_mentions(text, offset, length, written):
    annotation = {
        "infons": {"type": "Gene", "identifier": "x"},
        "text": written,
        "locations": [{"offset": offset, "length": length}],
    }
    document = {
        "id": "1",
        "passages": [
            {"offset": 0, "text": "Title"},
            {"offset": 40, "text": text, "annotations": [annotation]},
        ],
    }
    article, *problems = read_bytes(json.dumps(document).encode())
    return [(m.start, article.text[m.start : m.end]) for m in article.mentions], problems


def test_t10_bioc_offsets_count_from_the_document():
    assert bioc_mentions("Here MDM2 acts.", 45, 4, "MDM2") == ([(45, "MDM2")], [])


@pytest.mark.parametrize(
    "located", [(42, 5, "TGF-β"), (43, 6, "TGF-β"), (42, 5, "TGF-beta"), (43, 6, "TGF-beta")]
)
def test_t11_bytes_and_characters_give_the_same_span(located):
    assert bioc_mentions("β TGF-β acts.", *located) == ([(42, "TGF-β")], [])


def test_t11_a_span_that_fits_neither_is_reported():
    mentions, (problem,) = bioc_mentions("β TGF-β acts.", 47, 4, "MDM2")
    assert not mentions and not problem.is_lost and "MDM2" in problem.message


def test_t15_no_dtd_is_fetched_and_no_entity_is_expanded(eutils, write):
    secret = write("secret.txt", "private")
    doctype = (
        f'<!DOCTYPE PubmedArticleSet SYSTEM "{eutils.url}x.dtd" [<!ENTITY a "long"><!ENTITY f '
        f'SYSTEM "{secret.as_uri()}">]>'
    )
    (article,) = read_bytes(
        pubmed_set(pubmed_record(1, "&a; &f; &beta;", "")).replace("?>", "?>" + doctype).encode()
    )
    assert article.text == "&a; &f; β"
    assert not eutils.requests


@pytest.mark.parametrize(
    "bad",
    [
        pubmed_record(2, "a < b"),
        pubmed_record(""),
        pubmed_record(2).replace("</PubmedArticle>", ""),
        pubmed_record(2, "<i>" * 300 + "</i>" * 300),
    ],
)
def test_one_bad_record_costs_only_itself(bad, write):
    problems = []
    articles = read(
        write("a.xml", pubmed_set(pubmed_record(1), bad, pubmed_record(3))),
        on_problem=problems.append,
    )
    assert [article.id for article in articles] == ["1", "3"]
    assert len(problems) == 1 and "a.xml: record 2" in problems[0]


@pytest.mark.parametrize(
    "name", ["a.xml", "a.nbib", "a.ris", "a.json", "b.xml", "a.jsonl", "a.nxml"]
)
def test_a_truncated_file_is_an_error(name, write):
    with pytest.raises(InputError, match=f"{name}: .*truncated"):
        list(read(write(name, FORMATS[name][:-25])))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml.gz", gzip.compress(FORMATS["a.xml"].encode())[:-20], "truncated"),
        ("a.csv", 'id,text\n1,"MDM2 binds', "not closed"),
        ("a.txt", " \n", "empty"),
        ("a.xml", "just words", "name says XML"),
        ("a.xml", "<html><body/></html>", "<html>"),
        ("a.txt", "%PDF-1.4", "not text"),
        ("a.txt", "café".encode("latin-1"), "UTF-8"),
        ("a.csv", "PMID,Title,Authors\n1,A,B\n", "--pmids"),
        ("a.csv", "x,y\n1,2\n", "--text-column"),
    ],
)
def test_an_unusable_file_is_named_with_its_cause(name, content, cause, write):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        list(read(write(name, content)))


def test_a_record_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr("spacy_ppi.core.files.MAX_RECORD_BYTES", 2**20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        list(read(write("a.xml", pubmed_set(pubmed_record(1, "x" * 2**22)))))


def test_bundles_folders_and_text_columns(write, tmp_path):
    with tarfile.open(write("in/bundle.tar.gz", b""), "w:gz") as bundle:
        bundle.add(write("PMC5.nxml", jats("<p>Text.</p>")), "PMC5/PMC5.nxml")
        bundle.add(write("figure.jpg", b"\xff\xd8"), "PMC5/figure.jpg")
    write("in/deeper/a.xml", FORMATS["a.xml"])
    write("in/a.xml.md5", "0")
    assert [article.id for article in read(tmp_path / "in")] == ["PMC5", "7"]
    (article,) = read(write("a.tsv", 'id\tMy Notes\nx\t"MDM2" binds\n'), text_column="my notes")
    assert (article.id, article.text) == ("x", '"MDM2" binds')


@given(
    st.lists(
        st.text(st.characters(categories=("L", "N", "P", "S", "Zs")), min_size=1).filter(str.strip),
        min_size=1,
        max_size=4,
    )
)
def test_xml_text_survives_whole(parts):
    abstract = "".join(f"<AbstractText><i>{escape(part)}</i></AbstractText>" for part in parts)
    (article,) = read_bytes(pubmed_set(pubmed_record(1, "", abstract)).encode())
    assert [text for _, text in sections(article)] == [" ".join(part.split()) for part in parts]


@pytest.mark.parametrize("name", FORMATS)
@given(st.data())
def test_damage_gives_articles_or_a_message_and_sound_offsets(name, data):
    content = FORMATS[name].encode()
    start = data.draw(st.integers(0, len(content)))
    damaged = (
        content[:start]
        + data.draw(st.binary(max_size=4))
        + content[start + data.draw(st.integers(0, 40)) :]
    )
    try:
        items = read_bytes(damaged, name)
    except InputError as error:
        assert str(error).startswith(name)
    else:
        assert all(
            0 <= p.start <= p.end <= len(a.text)
            for a in items
            if isinstance(a, Article)
            for p in a.passages
        )
