CREATE VIEW edge_table AS
SELECT
    source, action, target, e.type, e.effect, confidence, papers, sentences, conflicting,
    citing, negated, hypothetical, retracted, source_id, target_id, via_family, best_paper,
    array_to_string(organisms, '|') AS organisms, evidence
FROM edges e JOIN verbs v ON v.type = e.type AND v.effect IS NOT DISTINCT FROM e.effect;

-- One line, behind an apostrophe if a spreadsheet would run it as a formula.
CREATE MACRO as_cell(text) AS
    regexp_replace(regexp_replace(text, '[\t\r\n]+', ' ', 'g'), '^( *[=+@-])', '''\1');
