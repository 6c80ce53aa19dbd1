from datetime import date
from itertools import pairwise

import pytest
from conftest import parse_lines, run

from spacy_ppi import InputError
from spacy_ppi.experiments.fetch import fetch_papers
from spacy_ppi.readers.eutils import Entrez

TOO_FAST = (
    429,
    '{"error":"API rate limit exceeded","api-key":"secret-key","count":"11","limit":"10"}',
)


def test_t12_a_search_past_the_cap_is_split_by_date(eutils):
    eutils.papers = {str(n): f"{1900 + n % 100}/06/01" for n in range(1, 25_001)}
    assert sorted(Entrez().search("p53")) == sorted(eutils.papers)


def test_t12_a_shortfall_that_dates_cannot_mend_is_stated(eutils):
    eutils.papers = dict.fromkeys(map(str, range(1, 12_001)), f"{date.today():%Y/%m/%d}")
    with pytest.raises(InputError, match="counts 12000 papers but gave only 9999"):
        Entrez().search("p53", since=date.today())


def test_t13_an_error_inside_http_200_fails_without_showing_the_key(eutils):
    eutils.scripted = [
        (200, "<eSearchResult><ERROR>Bad key secret-key</ERROR></eSearchResult>")
    ] * 5
    with pytest.raises(InputError, match=r"Bad key \[key\]"):
        Entrez(pause=0).search("p53")
    assert len(eutils.requests) == 5


def test_t14_refusals_are_retried_and_requests_are_paced(eutils):
    eutils.papers = dict.fromkeys("123", "2020/01/01")
    eutils.scripted = [
        TOO_FAST,
        TOO_FAST,
        (200, "<PubmedArticleSet><Pubmed"),
        (200, "<html>busy</html>"),
    ]
    assert [article.id for article in Entrez(pause=0).fetch(["1", "2", "3"])] == ["1", "2", "3"]
    times = [time for _, _, time in eutils.requests]
    assert times[-1] - times[0] > 0.09 * len(list(pairwise(times)))


def test_an_unknown_field_is_an_error_although_it_gives_hits(eutils):
    eutils.scripted = [
        (
            200,
            "<eSearchResult><Count>0</Count><ErrorList><FieldNotFound>titel</FieldNotFound>"
            "</ErrorList></eSearchResult>",
        )
    ]
    with pytest.raises(InputError, match="titel"):
        Entrez().search("p53[titel]")


def test_pmids_that_do_not_come_are_named_and_counted(eutils, write):
    eutils.papers = {"1": "2020/01/01"}
    done = run(
        "extract", "--pmids", write("saved.csv", '\ufeffPMID,Title\r\n"1","A"\r\n"2","B"\r\n')
    )
    assert [result["id"] for result in parse_lines(done.stdout)] == ["1"]
    assert "PMID 2 was asked for but not received" in done.stderr
    assert "1 failed" in done.stderr and "2 PMIDs asked for" in done.stderr


def test_a_gene_list_is_searched_by_its_unambiguous_names(eutils, write):
    done = run(
        "extract", "--genes", write("genes.txt", "TP53\nWAS\nnot a gene\n"), "--since", "2024-05-01"
    )
    fields = eutils.requests[0][1]
    assert '"TP53"[tiab]' in fields["term"][0] and '"WAS"' not in fields["term"][0]
    assert fields["mindate"] == ["2024/05/01"] and fields["api_key"] == ["secret-key"]
    assert "not a gene" in done.stderr


def test_a_repeated_query_fetches_only_what_is_new(eutils, tmp_path):
    eutils.papers = dict.fromkeys("12", "2020/01/01")
    run("extract", "--query", "p53", "-o", f"{tmp_path}/results/")
    eutils.papers["3"] = "2021/01/01"
    done = run("extract", "--query", "p53", "-o", f"{tmp_path}/results/")
    assert eutils.fetched() == ["1", "2", "3"]
    assert "2 PMIDs already read" in done.stderr


def test_the_fetch_step_resumes(eutils, tmp_path):
    eutils.papers = dict.fromkeys("12", "2020/01/01")
    eutils.links = {("pubmed_pmc", "1"): ["71"], ("pubmed_pmc_refs", "2"): ["72", "73", "74"]}
    counts = fetch_papers(Entrez(), ["1", "2"], tmp_path, citing_per_paper=2)
    assert sorted(path.name for path in tmp_path.glob("PMC*")) == [
        "PMC71.xml",
        "PMC72.xml",
        "PMC73.xml",
    ]
    eutils.requests.clear()
    assert fetch_papers(Entrez(), ["1", "2"], tmp_path, citing_per_paper=2) == counts
    assert not eutils.requests
