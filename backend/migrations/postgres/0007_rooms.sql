-- As SQLite's migration 0011, whose comments explain it.
CREATE TABLE rooms (
    id            TEXT COLLATE "C" PRIMARY KEY,
    name          TEXT NOT NULL,
    code          TEXT COLLATE "C" NOT NULL UNIQUE,
    time_zone     TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    called_at     BIGINT NOT NULL DEFAULT 0,
    last_line     BIGINT NOT NULL DEFAULT 0,
    sheet_version BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE room_members (
    room_id   TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id   TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    keeper    BOOLEAN NOT NULL,
    joined_at BIGINT NOT NULL,
    nudged_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (room_id, user_id)
);
CREATE INDEX room_members_by_user ON room_members (user_id);

CREATE TABLE room_removals (
    room_id TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, room_id)
);

CREATE TABLE room_house_rules (
    room_id     TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    rule_id     TEXT COLLATE "C" NOT NULL,
    house_rules TEXT NOT NULL,
    PRIMARY KEY (room_id, rule_id)
);

CREATE TABLE room_chat (
    room_id  TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    said_at  BIGINT NOT NULL,
    kind     TEXT NOT NULL,
    user_id  TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    text     TEXT NOT NULL,
    about    TEXT,
    table_id TEXT,
    PRIMARY KEY (room_id, number)
);
CREATE INDEX room_chat_by_user ON room_chat (user_id);

CREATE TABLE room_lines (
    id       TEXT COLLATE "C" PRIMARY KEY,
    room_id  TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id  TEXT COLLATE "C" REFERENCES users (id) ON DELETE SET NULL,
    given_at BIGINT NOT NULL
);
CREATE INDEX room_lines_of_room ON room_lines (room_id);
CREATE INDEX room_lines_by_user ON room_lines (user_id, room_id);

CREATE TABLE room_rounds (
    id         TEXT COLLATE "C" PRIMARY KEY,
    room_id    TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    rule_id    TEXT COLLATE "C" NOT NULL,
    evening    BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL,
    scores     TEXT NOT NULL,
    struck     BOOLEAN NOT NULL DEFAULT FALSE,
    entered_by TEXT,
    marked_by  TEXT
);
CREATE INDEX room_rounds_in_order ON room_rounds (room_id, evening, ended_at, id);
CREATE INDEX room_rounds_corrected ON room_rounds (room_id, evening, ended_at, id)
    WHERE entered_by IS NOT NULL OR marked_by IS NOT NULL;

CREATE TABLE room_totals (
    room_id TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    period  BIGINT NOT NULL,
    rule_id TEXT COLLATE "C" NOT NULL,
    line    TEXT COLLATE "C" NOT NULL,
    rounds  BIGINT NOT NULL,
    wins    BIGINT NOT NULL,
    points  BIGINT NOT NULL,
    PRIMARY KEY (room_id, period, rule_id, line)
);

CREATE TABLE room_claims (
    room_id    TEXT COLLATE "C" NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id    TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    claimant   TEXT COLLATE "C" NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    formerly   TEXT,
    PRIMARY KEY (room_id, user_id, claimant)
);
CREATE INDEX room_claims_by_user ON room_claims (user_id);
CREATE INDEX room_claims_by_claimant ON room_claims (claimant);

ALTER TABLE tables ADD COLUMN room_id TEXT COLLATE "C";
CREATE INDEX tables_of_room ON tables (room_id) WHERE room_id IS NOT NULL AND NOT closed;
ALTER TABLE round_players ADD COLUMN room_id TEXT COLLATE "C";
DROP INDEX round_players_history;
CREATE INDEX round_players_history ON round_players (user_id, ended_at, round_id, room_id);

CREATE TABLE push_devices (
    endpoint    TEXT COLLATE "C" PRIMARY KEY,
    token       TEXT COLLATE "C" NOT NULL REFERENCES tokens (hash) ON DELETE CASCADE,
    p256dh      TEXT NOT NULL,
    auth        TEXT NOT NULL,
    chinese     BOOLEAN NOT NULL,
    contact     TEXT NOT NULL,
    added_at    BIGINT NOT NULL,
    reminded_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX push_devices_by_token ON push_devices (token);

CREATE TABLE personal_keys (
    user_id    TEXT COLLATE "C" PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    hash       TEXT COLLATE "C" NOT NULL UNIQUE,
    created_at BIGINT NOT NULL
);

CREATE TABLE site_values (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
