-- The macro `chosen_of` gives the findings that pass the user's filters.

CREATE TABLE stated AS
SELECT source_key, target_key, type, effect, status, line, score, hash(lower(sentence)) AS wording
FROM chosen_of('articles');

CREATE TABLE merged AS
WITH sentences AS (
    -- A sentence that several papers repeat counts for the first of them.
    SELECT source_key, target_key, type, effect, status, min(line) AS line, max(score) AS score
    FROM stated GROUP BY source_key, target_key, type, effect, status, wording
), by_paper AS (
    SELECT source_key, target_key, type, effect, status, line, max(score) AS score, count(*) AS sentences
    FROM sentences GROUP BY ALL
)
SELECT
    source_key, target_key, type, effect,
    count(*) FILTER (status = 'asserted') AS papers,
    coalesce(sum(sentences) FILTER (status IN ('asserted', 'cited')), 0)::BIGINT AS sentences,
    count(*) FILTER (status = 'cited') AS citing,
    count(*) FILTER (status = 'negated') AS negated,
    count(*) FILTER (status = 'hypothetical') AS hypothetical,
    count(*) FILTER (status = 'retracted') AS retracted,
    -- The best paper counts in full and each other one by half, because errors repeat.
    round(coalesce(
        1 - (1 - max(score) FILTER (status = 'asserted')) / (1 - max(score) FILTER (status = 'asserted') / 2)
            * product(1 - score / 2) FILTER (status = 'asserted'),
        max(score) FILTER (status = 'cited'),
        0
    ), 3) AS confidence,
    arg_max(line, score + 2 * (status = 'asserted')::INTEGER + (status = 'cited')::INTEGER - line * 1e-13) AS best_line
FROM by_paper GROUP BY ALL;

DROP TABLE stated;

CREATE TABLE disputed AS
SELECT source_key, target_key, type,
    bool_or(effect = 'up' AND sentences > 0) AND bool_or(effect = 'down' AND sentences > 0) AS has_both_signs,
    bool_or(effect IS NULL AND negated > 0) AS is_denied
FROM merged GROUP BY ALL HAVING has_both_signs OR is_denied;

CREATE VIEW best_articles AS FROM articles WHERE line IN (SELECT best_line FROM merged);

-- The best sentence of each edge, and with it the spelling of each node.
CREATE TABLE best AS
SELECT m.rowid AS edge, arg_max(
    {
        'paper': paper, 'sentence': sentence, 'organisms': organisms,
        'source': if(is_swapped, found.target, found.source),
        'target': if(is_swapped, found.source, found.target)
    },
    (status = 'asserted', status = 'cited', score, -found.evidence_start)
) AS example
FROM chosen_of('best_articles') c JOIN merged m
    ON c.line = m.best_line AND c.source_key = m.source_key AND c.target_key = m.target_key
    AND c.type = m.type AND c.effect IS NOT DISTINCT FROM m.effect
GROUP BY edge;

CREATE TABLE nodes AS
WITH ends AS (
    SELECT example.source AS mention, example.organisms FROM best
    UNION ALL SELECT example.target, example.organisms FROM best
), named AS (
    SELECT node_key(mention, organisms) AS key, min(mention.id) AS id, min(mention.uniprot) AS uniprot,
        coalesce(min(mention.symbol), min(mention.text)) || coalesce(
            min(' (' || nullif(array_to_string(organisms, ', '), '') || ')') FILTER (mention.id IS NULL), ''
        ) AS name
    FROM ends GROUP BY key
)
SELECT key, id, uniprot, name || CASE
    WHEN row_number() OVER (PARTITION BY name ORDER BY starts_with(key, 'ncbigene:') DESC, id, key) = 1 THEN ''
    ELSE ' [' || coalesce(id, 'unlinked') || ']'
END AS label
FROM named;

CREATE VIEW edges AS
SELECT
    m.rowid AS edge, m.* EXCLUDE (best_line),
    s.label AS source, s.id AS source_id, s.uniprot AS source_uniprot,
    t.label AS target, t.id AS target_id, t.uniprot AS target_uniprot,
    m.sentences > 0 AND coalesce(m.negated > 0 OR d.is_denied OR (d.has_both_signs AND m.effect IS NOT NULL), false) AS conflicting,
    nullif(concat_ws('; ', fs.note, ft.note), '') AS via_family,
    example.paper AS best_paper, example.sentence AS evidence, example.organisms
FROM merged m
JOIN best ON best.edge = m.rowid
JOIN nodes s ON s.key = m.source_key
JOIN nodes t ON t.key = m.target_key
LEFT JOIN disputed d ON (d.source_key, d.target_key, d.type) = (m.source_key, m.target_key, m.type)
LEFT JOIN families fs ON fs.key = m.source_key
LEFT JOIN families ft ON ft.key = m.target_key;
