CREATE TABLE rooms (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    -- Every member can read it, so a hash of it would not do.
    code          TEXT NOT NULL UNIQUE,
    time_zone     TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    -- When everyone was last called.
    called_at     BIGINT NOT NULL DEFAULT 0,
    last_line     BIGINT NOT NULL DEFAULT 0,
    sheet_version BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE room_members (
    room_id   TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id   TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    keeper    BOOLEAN NOT NULL,
    joined_at BIGINT NOT NULL,
    nudged_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (room_id, user_id)
);
CREATE INDEX room_members_by_user ON room_members (user_id);

-- Those whom a keeper has removed since the room's code was last replaced.
CREATE TABLE room_removals (
    room_id TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, room_id)
);

CREATE TABLE room_house_rules (
    room_id     TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    rule_id     TEXT NOT NULL,
    house_rules TEXT NOT NULL,
    PRIMARY KEY (room_id, rule_id)
);

CREATE TABLE room_chat (
    room_id  TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    said_at  BIGINT NOT NULL,
    kind     TEXT NOT NULL,
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    text     TEXT NOT NULL,
    about    TEXT,
    table_id TEXT,
    PRIMARY KEY (room_id, number)
);
CREATE INDEX room_chat_by_user ON room_chat (user_id);

-- A line of the score sheet. It outlasts its user, and passes whole to whoever turns out to be the
-- same person. Of a user's several lines, new rounds go on the one that they got last.
CREATE TABLE room_lines (
    id       TEXT PRIMARY KEY,
    room_id  TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id  TEXT REFERENCES users (id) ON DELETE SET NULL,
    given_at BIGINT NOT NULL
);
CREATE INDEX room_lines_of_room ON room_lines (room_id);
CREATE INDEX room_lines_by_user ON room_lines (user_id, room_id);

-- It outlasts the round's row in `game_states`, which a round with real cards never had.
CREATE TABLE room_rounds (
    id         TEXT PRIMARY KEY,
    room_id    TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    rule_id    TEXT NOT NULL,
    -- The date of its evening, as 20260131.
    evening    BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL,
    -- A JSON list of {line, points, won}. The bots' line is ''.
    scores     TEXT NOT NULL,
    struck     BOOLEAN NOT NULL DEFAULT FALSE,
    -- The lines of the keeper who entered it, and of the one who last changed `struck`.
    entered_by TEXT,
    marked_by  TEXT
);
CREATE INDEX room_rounds_in_order ON room_rounds (room_id, evening, ended_at, id);
CREATE INDEX room_rounds_corrected ON room_rounds (room_id, evening, ended_at, id)
    WHERE entered_by IS NOT NULL OR marked_by IS NOT NULL;

-- The sums of the rounds that are not struck, by evening (20260131), month (202601) and year (2026).
CREATE TABLE room_totals (
    room_id TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    period  BIGINT NOT NULL,
    rule_id TEXT NOT NULL,
    line    TEXT NOT NULL,
    rounds  BIGINT NOT NULL,
    wins    BIGINT NOT NULL,
    points  BIGINT NOT NULL,
    PRIMARY KEY (room_id, period, rule_id, line)
);

-- "That's me". One that is confirmed stays for as long as `user_id` can take the place back.
CREATE TABLE room_claims (
    room_id    TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    claimant   TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- NULL until it is confirmed. Then a JSON object of how things stood before.
    formerly   TEXT,
    PRIMARY KEY (room_id, user_id, claimant)
);
CREATE INDEX room_claims_by_user ON room_claims (user_id);
CREATE INDEX room_claims_by_claimant ON room_claims (claimant);

-- Neither refers to `rooms`: what was played in a room stays private after the room has gone.
ALTER TABLE tables ADD COLUMN room_id TEXT;
CREATE INDEX tables_of_room ON tables (room_id) WHERE room_id IS NOT NULL AND NOT closed;
ALTER TABLE round_players ADD COLUMN room_id TEXT;
DROP INDEX round_players_history;
CREATE INDEX round_players_history ON round_players (user_id, ended_at, round_id, room_id);

-- A browser that takes Web Push. It goes with the token under which it asked.
CREATE TABLE push_devices (
    endpoint    TEXT PRIMARY KEY,
    token       TEXT NOT NULL REFERENCES tokens (hash) ON DELETE CASCADE,
    p256dh      TEXT NOT NULL,
    auth        TEXT NOT NULL,
    chinese     BOOLEAN NOT NULL,
    -- The site's address, by which the push service can tell who sends.
    contact     TEXT NOT NULL,
    added_at    BIGINT NOT NULL,
    -- When it was last told "your turn".
    reminded_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX push_devices_by_token ON push_devices (token);

CREATE TABLE personal_keys (
    user_id    TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    hash       TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL
);

-- `appearance`, `logo` and `push_key`.
CREATE TABLE site_values (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
