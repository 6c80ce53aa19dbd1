CREATE VIEW facts AS
SELECT
    * REPLACE (coalesce(pmid, paper) AS paper),
    least(source_key, target_key) AS low,
    greatest(source_key, target_key) AS high
FROM findings_of('articles')
WHERE status IN ('asserted', 'cited');

-- The table `pairs` holds the proteins of each curated row.
CREATE VIEW relevant AS
SELECT source_key, target_key, type, effect, score, paper, sentence
FROM facts SEMI JOIN pairs USING (low, high);
