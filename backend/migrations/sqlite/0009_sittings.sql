-- The `round_number` at which the round's sitting began. NULL in a round of an earlier release.
ALTER TABLE game_states ADD COLUMN sitting INTEGER;
-- Whether the sitting had rounds still to play after it.
ALTER TABLE game_states ADD COLUMN goes_on BOOLEAN NOT NULL DEFAULT FALSE;
-- Who did not play all of the round, as JSON. NULL if everybody did.
ALTER TABLE game_states ADD COLUMN absent TEXT;

-- A logic file's source that an admin has gone back from. Its file is not published again until it changes.
CREATE TABLE set_aside_sources (
    rule_id TEXT PRIMARY KEY,
    -- The SHA-256 of the source.
    hash TEXT NOT NULL
);
