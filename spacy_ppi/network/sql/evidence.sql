-- Each finding of the best edges: thirteen columns of its edge, then its own.
WITH ranked AS (
    SELECT *, row_number() OVER (
        ORDER BY papers DESC, confidence DESC, source, target, type, effect
    ) AS rank
    FROM edges
    WHERE {where}
    QUALIFY rank <= {limit}
)
SELECT
    rank, source, source_id, source_uniprot, target, target_id, target_uniprot,
    e.type, e.effect, confidence, papers, conflicting, via_family,
    paper, pmid, sentence, status, score,
    list_transform(
        [found.source.start, found.source."end", found.target.start, found.target."end"],
        lambda place: coalesce(place - found.evidence_start, 0)
    ),
    section, c.organisms, coalesce(found.sites, [])
FROM ranked e JOIN chosen_of('articles') c
    ON c.source_key = e.source_key AND c.target_key = e.target_key
    AND c.type = e.type AND c.effect IS NOT DISTINCT FROM e.effect
ORDER BY rank, status != 'asserted', status != 'cited', score DESC, paper, sentence
