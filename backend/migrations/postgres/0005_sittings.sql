-- As SQLite's migration 0009, whose comments explain it.
ALTER TABLE game_states ADD COLUMN sitting BIGINT;
ALTER TABLE game_states ADD COLUMN goes_on BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE game_states ADD COLUMN absent TEXT;

CREATE TABLE set_aside_sources (
    rule_id TEXT COLLATE "C" PRIMARY KEY,
    hash TEXT NOT NULL
);
