-- A round's log passes through these three, in this order. `store/logs/lines.rs` has the format.
-- The server empties game_actions into them when it starts. That is not done in this file, since one
-- damaged page would stop the upgrade.

-- One row a commit, with the newest actions of all tables.
CREATE TABLE journal (
    id     INTEGER PRIMARY KEY,
    -- Ids, with a space between two. One is empty where a backup has given its round up.
    rounds TEXT NOT NULL,
    -- Some lines of each, with U+001D between two rounds.
    lines  TEXT NOT NULL
);
-- It only grows at its end. It is quick to search, and tells whose actions a damaged row held.
CREATE INDEX journal_rounds ON journal (id, rounds);

-- Stretches of the logs of rounds in play.
CREATE TABLE open_logs (
    round_id     TEXT NOT NULL,
    first_number BIGINT NOT NULL,
    lines        TEXT NOT NULL,
    UNIQUE (round_id, first_number)
);

-- A finished round's whole log as one compressed value, cut into slices that fill the pages well.
CREATE TABLE packed_logs (
    round_id TEXT NOT NULL,
    slice    BIGINT NOT NULL,
    packed   BLOB NOT NULL,
    UNIQUE (round_id, slice)
);
