import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_ppi import InputError
from spacy_ppi.lexicon.finder import NameFinder
from spacy_ppi.lexicon.genes import Genes
from spacy_ppi.lexicon.scan import Scan, key_of
from spacy_ppi.lexicon.user_tables import read_lexicon

PIECES = [
    "MDM2",
    "p53",
    "ERK1/2",
    "TGF",
    "beta",
    "alphabet",
    "β",
    "İ",
    "😀",
    " binds ",
    "(",
    ")",
    "-",
    "–",
    " ",
    "\n",
    ". ",
    "1",
    ", 2",
    "\ufdd0",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


def symbols(text, finder=None, mesh=()):
    return [mention.symbol for mention in (finder or NameFinder()).find([text], [mesh])[0].mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TGF–β1 induces NF‑κB and beta-catenin.", ["TGFB1", "NFkappaB", "CTNNB1"]),
        ("IL-1beta and TNF-α activate PKCθ.", ["IL1B", "TNF", "PRKCQ"]),
        (
            "Levels of p-ERK, pAkt, hTERT and PERK rose in these cells.",
            ["ERK", "AKT", "TERT", "EIF2AK3"],
        ),
        ("GST-SIRT1 bound Myc-KEAP1 and FLAG-tagged TRAF6.", ["SIRT1", "KEAP1", "TRAF6"]),
        (
            "The Myc-Max dimer binds DNA, as does KEAP1-NRF2.",
            ["MYC", "MAX", "KEAP1", "NFE2L2"],
        ),
        ("JAK2V617F activates STAT3.", ["JAK2", "STAT3"]),
        (
            "YAP1 binds TEAD1-4 and SMAD2/3.",
            ["YAP1", "TEAD1", "TEAD2", "TEAD3", "TEAD4", "SMAD2", "SMAD3"],
        ),
        ("NCOR1 recruits HDAC1, -2 and -3.", ["NCOR1", "HDAC1", "HDAC2", "HDAC3"]),
        ("Sirtuin 1 (S1) was studied. S1 deacetylates p53.", ["SIRT1", "SIRT1", "SIRT1", "TP53"]),
        ("Stress of the endoplasmic reticulum (ER) rose. ER stress induces ATF4.", ["ATF4"]),
        ("SDS gels and T2 images of CAD patients.", []),
        ("THE REST OF THE SET WAS LARGE", []),
        ("JNK and p38 are activated by the tyrosine kinase Lyn.", ["JNK", "p38", "LYN"]),
        ("BCR-ABL activates STAT5A.", [None, "STAT5A"]),
        ("CLOCK binds BMAL1 to set the clock.", ["CLOCK", "BMAL1"]),
        ("We purified CDK1, -2 and -4 from cells.", ["CDK1", "CDK2", "CDK4"]),
        ("miR-21 represses PTEN.", ["PTEN"]),
        ("Stat3 binds Jak2 in rat liver.", ["STAT3", "JAK2"]),
        ("In Arabidopsis, ABI1 dephosphorylates PIN1.", [None, None]),
        ("In a yeast two-hybrid screen, RAD51 bound BRCA2.", ["RAD51", "BRCA2"]),
        (
            "HIV-1 Tat binds CCNT1, and HIV-1 integrase binds LEDGF.",
            ["Tat", "CCNT1", "integrase", "PSIP1"],
        ),
    ],
)
def test_names_are_linked(text, expected):
    assert symbols(text) == expected


def test_organisms_come_from_the_text_and_from_mesh():
    (found,) = NameFinder().find(["Cdc42 binds Wasl in mice."], [["Humans"]])
    assert found.organisms == ["human", "mouse"]
    assert symbols("CDC6 binds ORC1.", mesh=["Saccharomyces cerevisiae Proteins"]) == [None, None]


@given(TEXTS.filter(lambda text: any(map(str.isalnum, text))))
def test_the_key_of_one_name_is_the_key_of_a_scan(name):
    scan = Scan([name])
    first, last = scan.text_ranges()
    assert first > last or key_of(name) == scan.keys(first, last)[0]


@given(st.lists(TEXTS, max_size=4))
def test_offsets_slice_the_text_and_ignore_the_batch(texts):
    finder = NameFinder()
    for text, found in zip(texts, finder.find(texts), strict=True):
        assert all(text[m.start : m.end] == m.text != "" for m in found.mentions)
        assert found == finder.find([text])[0]


TABLES = {
    "gene_info": (
        "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdescription\n"
        "559292\t852457\tCDC28\tYBR160W\tCdk1|Zorp\t-\n"
    ),
    "hgnc": (
        "hgnc_id\tsymbol\tname\talias_symbol\tentrez_id\nHGNC:1\tCDC28\ta "
        'kinase\t"Cdk1|Zorp"\t852457\n'
    ),
    "two columns": "Zorp,852457\n",
    "reversed": "852457\tZorp\n",
    "spreadsheet": "\ufeffMy genes;\r\n;\r\nNAME;Gene ID\r\nZorp;852457.0\r\n;\r\n",
    "unknown header": "what,where\nZorp,852457\n",
}


@pytest.mark.parametrize("table", TABLES)
def test_a_users_lexicon_links_in_any_organism(table, write):
    finder = NameFinder(read_lexicon(write("names.txt", TABLES[table])))
    assert [m.id for m in finder.find(["In yeast, Zorp phosphorylates Sic1."])[0].mentions] == [
        "ncbigene:852457",
        None,
    ]


def test_uniprot_names_and_accessions(write):
    table = (
        "Entry\tProtein names\tGene Names\nP00546\tZorp kinase (EC 2.7.11.22) (Big "
        "zorpase)\tCDC28 CDK1\nP04637\tGuardin\tTP53\n"
    )
    found = (
        NameFinder(read_lexicon(write("u.tsv", table)))
        .find(["Big zorpase binds Guardin."])[0]
        .mentions
    )
    assert [(m.symbol, m.id) for m in found] == [
        ("CDC28", "uniprot:P00546"),
        ("TP53", "ncbigene:7157"),
    ]


def test_t16_a_users_lexicon_wins_or_replaces(write):
    users = read_lexicon(write("names.csv", "name,id\nTat,155871\n"))
    ids = [
        [m.id for m in NameFinder(users, replace).find(["HIV-1 Tat binds CCNT1"])[0].mentions]
        for replace in (False, True)
    ]
    assert ids == [["ncbigene:155871", "ncbigene:904"], ["ncbigene:155871"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("a,b,c\n1,2,3\n", "two cells"),
        ("name,id\n2-Sep,4735\n", "date"),
        ("name,id\nZorp,\n", "no id"),
    ],
)
def test_a_bad_lexicon_is_named_with_its_cause(content, cause, write):
    with pytest.raises(InputError, match=f"names.csv: .*{cause}"):
        read_lexicon(write("names.csv", content))


def test_a_gene_is_found_by_any_name_or_id():
    genes = Genes()
    assert {
        genes.resolve(name).symbol
        for name in ("TP53", "p53", "Trp53", "P04637", "7157", "ncbigene:7157")
    } == {"TP53"}
