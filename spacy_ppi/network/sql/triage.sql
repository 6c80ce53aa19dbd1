-- The table `against` holds the findings that contradict a curated row.
WITH marked AS (
    SELECT
        *,
        (paper, source_key, target_key, sentence) IN (FROM against) AS contradicts,
        status = 'asserted' AND (low, high) NOT IN (FROM pairs)
            AND found.source.id IS NOT NULL AND found.target.id IS NOT NULL AS is_new
    FROM facts
)
SELECT
    paper,
    count(DISTINCT (low, high)) FILTER (contradicts) AS contradicted,
    count(DISTINCT (low, high)) FILTER (is_new) AS new_edges,
    any_value(title),
    any_value(date),
    list_sort(list(DISTINCT concat_ws(' ', found.source.symbol, type, found.target.symbol))),
    arg_max(sentence, (contradicts, score, sentence))
FROM marked
WHERE contradicts OR is_new
GROUP BY paper
ORDER BY 2 * contradicted + new_edges DESC, max(score) DESC, paper
