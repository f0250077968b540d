-- As on SQLite, but with no journal: a node that takes a table over must find its log by the round.
-- The server empties game_actions into these when it starts.

CREATE TABLE open_logs (
    round_id     TEXT COLLATE "C" NOT NULL,
    first_number BIGINT NOT NULL,
    lines        TEXT NOT NULL,
    UNIQUE (round_id, first_number)
);

CREATE TABLE packed_logs (
    round_id TEXT COLLATE "C" NOT NULL,
    slice    BIGINT NOT NULL,
    packed   BYTEA NOT NULL,
    UNIQUE (round_id, slice)
);
