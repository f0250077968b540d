-- As SQLite's migration 0008, whose comments explain it.
CREATE TABLE pinned_rules (
    hash TEXT COLLATE "C" PRIMARY KEY,
    rule TEXT NOT NULL
);

ALTER TABLE game_states ADD COLUMN rule_hash TEXT COLLATE "C" REFERENCES pinned_rules (hash);
