-- What rounds pin: a revision with a table's house rules in it, and a logic file's source.
CREATE TABLE pinned_rules (
    -- The SHA-256 of `rule`.
    hash TEXT PRIMARY KEY,
    -- Empty if a backup could not read it.
    rule TEXT NOT NULL
);

-- NULL while `opening` still holds the rule. The server moves those here when it starts, and then
-- indexes this column. Neither is done in this file, since one damaged page would stop the upgrade.
ALTER TABLE game_states ADD COLUMN rule_hash TEXT REFERENCES pinned_rules (hash);
