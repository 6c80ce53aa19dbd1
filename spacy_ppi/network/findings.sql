-- One row for each finding of the latest articles. Binding has its ends in one order.

-- Unlinked names merge only within one set of organisms.
CREATE MACRO node_key(mention, organisms) AS
    coalesce(mention.id, 'text:' || lower(mention.text) || ':' || array_to_string(organisms, ', '));

CREATE VIEW findings AS
WITH keyed AS (
    SELECT *, node_key(found.source, organisms) AS one, node_key(found.target, organisms) AS other
    FROM (SELECT * EXCLUDE (interactions), unnest(interactions) AS found FROM articles)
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
