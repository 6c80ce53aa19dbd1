-- The table `lines` holds the result files in order. Most articles are in it once.
CREATE TABLE repeated AS
SELECT rowid AS line, id, version, deleted, retracted, full_text FROM lines
WHERE id IN (SELECT id FROM lines GROUP BY id HAVING count(*) > 1 OR bool_or(deleted));

-- Of those not deleted afterwards, the highest version wins, then a full text, then the later line.
CREATE TABLE winners AS
SELECT
    arg_max(line, (coalesce(version, 1), coalesce(full_text, false), line)) AS line,
    coalesce(bool_or(retracted), false) AS is_retracted
FROM repeated kept
WHERE deleted IS NOT true AND NOT EXISTS (
    SELECT 1 FROM repeated gone
    WHERE gone.deleted AND gone.id = kept.id AND gone.line > kept.line
        AND coalesce(gone.version = kept.version, true)
)
GROUP BY id;

CREATE TABLE losers AS SELECT line FROM repeated EXCEPT SELECT line FROM winners;

CREATE VIEW articles AS
SELECT
    rowid AS line, id, title, date, interactions,
    coalesce(pmid, CASE WHEN regexp_full_match(id, '[0-9]{1,9}') THEN id END) AS pmid,
    coalesce(organisms, []) AS organisms,
    coalesce(retracted, false) OR rowid IN (SELECT line FROM winners WHERE is_retracted) AS retracted
FROM lines
WHERE rowid NOT IN (FROM losers);

-- Unlinked names merge only within one set of organisms.
CREATE MACRO node_key(mention, organisms) AS
    coalesce(mention.id, 'text:' || lower(mention.text) || ':' || array_to_string(organisms, ', '));

-- Binding has its ends in one order.
CREATE MACRO findings_of(papers) AS TABLE
WITH keyed AS (
    SELECT *, node_key(found.source, organisms) AS one, node_key(found.target, organisms) AS other
    FROM (SELECT * EXCLUDE (interactions), unnest(interactions) AS found FROM query_table(papers))
), ordered AS (
    SELECT *, found.type = 'binds' AND other < one AS is_swapped FROM keyed
)
SELECT
    line, id AS paper, pmid, title, date, organisms,
    if(is_swapped, other, one) AS source_key,
    if(is_swapped, one, other) AS target_key,
    found.type, found.effect, found.score, found.evidence AS sentence, found.section,
    CASE
        WHEN retracted THEN 'retracted'
        WHEN found.assertion != 'asserted' THEN found.assertion
        WHEN found.cites THEN 'cited'
        ELSE 'asserted'
    END AS status,
    is_swapped, found
FROM ordered
WHERE one != other;
