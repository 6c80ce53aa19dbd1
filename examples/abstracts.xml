<?xml version="1.0" encoding="utf-8"?>
<!-- Invented abstracts in PubMed's shape. They are model-written, and their PMIDs belong to no paper. -->
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">900000001</PMID>
    <Article>
      <Journal>
        <JournalIssue><PubDate><Year>2024</Year><Month>Mar</Month></PubDate></JournalIssue>
        <Title>Invented Examples</Title>
      </Journal>
      <ArticleTitle>A stress response in human fibroblasts (invented).</ArticleTitle>
      <Abstract>
        <AbstractText Label="BACKGROUND">MDM2 promotes degradation of p53.</AbstractText>
        <AbstractText Label="METHODS">Blots were probed with antibodies against CHK2 and GAPDH.</AbstractText>
        <AbstractText Label="RESULTS">ATM phosphorylated CHK2 at Thr68. Knockdown of <i>TP53</i> reduced p21 expression. CDK2 did not phosphorylate MDM4.</AbstractText>
      </Abstract>
    </Article>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">900000002</PMID>
    <Article>
      <Journal>
        <JournalIssue><PubDate><Year>2025</Year></PubDate></JournalIssue>
        <Title>Invented Examples</Title>
      </Journal>
      <ArticleTitle>Growth signalling in mouse liver (invented).</ArticleTitle>
      <Abstract>
        <AbstractText>Growth factor receptor-bound protein 2 (Grb2) binds Sos1. MEK1 phosphorylates ERK1/2 within minutes. We asked whether Sirt1 deacetylates Foxo1.</AbstractText>
      </Abstract>
    </Article>
    <MeshHeadingList><MeshHeading><DescriptorName UI="D051379">Mice</DescriptorName></MeshHeading></MeshHeadingList>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation>
    <PMID Version="1">900000003</PMID>
    <Article>
      <Journal>
        <JournalIssue><PubDate><Year>2025</Year></PubDate></JournalIssue>
        <Title>Invented Examples</Title>
      </Journal>
      <ArticleTitle>Exercise after heart surgery (invented).</ArticleTitle>
      <Abstract>
        <AbstractText>Patients with coronary artery disease (CAD) walked daily. The impact of rest on CAD was small.</AbstractText>
      </Abstract>
    </Article>
  </MedlineCitation>
</PubmedArticle>
</PubmedArticleSet>
