-- Times are milliseconds since 1970. JSON is kept as text, since hashes depend on its bytes.

CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    nickname      TEXT NOT NULL,
    -- Both are NULL for a guest.
    username      TEXT UNIQUE,
    password_hash TEXT,
    admin         BOOLEAN NOT NULL DEFAULT FALSE,
    banned        BOOLEAN NOT NULL DEFAULT FALSE,
    muted         BOOLEAN NOT NULL DEFAULT FALSE,
    created_at    BIGINT NOT NULL,
    -- When a token of theirs was last issued or renewed.
    seen_at       BIGINT NOT NULL
);
CREATE INDEX guests_by_visit ON users (seen_at) WHERE username IS NULL;

CREATE TABLE tokens (
    hash       TEXT PRIMARY KEY,
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);
CREATE INDEX tokens_of_user ON tokens (user_id);
CREATE INDEX tokens_by_expiry ON tokens (expires_at);

CREATE TABLE transfer_codes (
    user_id    TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    hash       TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- One immutable row a revision.
CREATE TABLE game_rules (
    id             TEXT NOT NULL,
    revision       BIGINT NOT NULL,
    name_zh        TEXT NOT NULL,
    name_en        TEXT NOT NULL,
    description_zh TEXT NOT NULL,
    description_en TEXT NOT NULL,
    game           TEXT NOT NULL,
    config_json    TEXT NOT NULL,
    -- The name and the text of its JavaScript file. Both are NULL for a built-in game.
    logic_file     TEXT,
    source         TEXT,
    -- Whether this revision came with a build.
    built_in       BOOLEAN NOT NULL,
    created_at     BIGINT NOT NULL,
    PRIMARY KEY (id, revision)
);

-- `document` is the table. The other columns repeat what lists select by.
CREATE TABLE tables (
    id         TEXT PRIMARY KEY,
    rule_id    TEXT NOT NULL,
    status     TEXT NOT NULL,
    listed     BOOLEAN NOT NULL,
    awake      BOOLEAN NOT NULL,
    closed     BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    document   TEXT NOT NULL
);
CREATE INDEX tables_listed ON tables (created_at, id) WHERE listed;
CREATE INDEX tables_listed_by_rule ON tables (rule_id, created_at, id, status) WHERE listed;
CREATE INDEX tables_listed_by_status ON tables (status, created_at, id) WHERE listed;
CREATE INDEX tables_awake ON tables (id) WHERE awake;
CREATE INDEX tables_dormant ON tables (changed_at) WHERE NOT awake AND NOT closed;

-- Who has joined a table, or has been let in to watch it.
CREATE TABLE table_members (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    user_id  TEXT NOT NULL,
    seated   BOOLEAN NOT NULL,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX table_members_by_user ON table_members (user_id, seated, table_id);

-- One row a round.
CREATE TABLE game_states (
    id           TEXT PRIMARY KEY,
    table_id     TEXT NOT NULL REFERENCES tables (id),
    round_number BIGINT NOT NULL,
    rule_id      TEXT NOT NULL,
    -- The table's step before the deal.
    first_step   BIGINT NOT NULL,
    -- By seat: {user_id, nickname}, or null for a bot.
    players      TEXT NOT NULL,
    started_at   BIGINT NOT NULL,
    ended_at     BIGINT,
    outcome      TEXT,
    -- The pinned rule, the setup, the secret and the entropy.
    opening      TEXT NOT NULL,
    -- Only a cache of game_actions.
    snapshot     TEXT,
    UNIQUE (table_id, round_number)
);
CREATE INDEX game_states_by_end ON game_states (ended_at);

-- The log. Rows are only ever added.
CREATE TABLE game_actions (
    round_id        TEXT NOT NULL,
    sequence_number BIGINT NOT NULL,
    seat            BIGINT,
    actor           TEXT NOT NULL,
    -- Whose action_id it is. No hash covers it.
    user_id         TEXT,
    action_id       TEXT,
    action_type     TEXT NOT NULL,
    action_data     TEXT NOT NULL,
    events          TEXT NOT NULL,
    next_step       BIGINT NOT NULL,
    outcome         TEXT,
    hash            TEXT NOT NULL,
    UNIQUE (round_id, sequence_number)
);

-- Each user's history, written when a round ends.
CREATE TABLE round_players (
    user_id  TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    round_id TEXT NOT NULL REFERENCES game_states (id) ON DELETE CASCADE,
    seat     BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
CREATE INDEX round_players_history ON round_players (user_id, ended_at, round_id);
