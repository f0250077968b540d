-- A user has no row until their first write. `version` repeats the document's.
CREATE TABLE profiles (
    user_id  TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    version  BIGINT NOT NULL,
    document TEXT NOT NULL
);

-- Loadouts, layouts and preferences. `version` is the profile's when the value was written.
CREATE TABLE saved_values (
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    key      TEXT NOT NULL,
    value    TEXT NOT NULL,
    bytes    BIGINT NOT NULL,
    saved_at BIGINT NOT NULL,
    version  BIGINT NOT NULL,
    PRIMARY KEY (user_id, key)
);

-- Every change of gold or shards. Rows are only ever added.
CREATE TABLE ledger (
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    version    BIGINT NOT NULL,
    -- 'gold', or the gear whose shards they are.
    currency   TEXT NOT NULL,
    amount     BIGINT NOT NULL,
    cause      TEXT NOT NULL,
    written_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, version, currency)
);

-- The ids of recent operations, each with its refusal if it had one.
CREATE TABLE profile_operations (
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    id         TEXT NOT NULL,
    error      TEXT,
    settled_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, id)
);
CREATE INDEX profile_operations_by_age ON profile_operations (settled_at);

-- The commitment of every round that has ended here or been uploaded. It outlives rounds and users.
CREATE TABLE counted_deals (
    commitment TEXT PRIMARY KEY
);

CREATE TABLE points (
    rule_id TEXT NOT NULL,
    -- 'people' or 'bots'.
    board   TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    points  BIGINT NOT NULL,
    rounds  BIGINT NOT NULL,
    PRIMARY KEY (user_id, rule_id, board)
);
CREATE INDEX points_ranked ON points (rule_id, board, points DESC, user_id);
-- A board is counted without them.
CREATE INDEX users_banned ON users (id) WHERE banned;

CREATE TABLE redeem_codes (
    id         TEXT PRIMARY KEY,
    -- In capitals, without spaces or hyphens.
    code       TEXT NOT NULL UNIQUE,
    reward     TEXT NOT NULL,
    uses       BIGINT NOT NULL,
    most_uses  BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE redemptions (
    user_id     TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    code_id     TEXT NOT NULL REFERENCES redeem_codes (id) ON DELETE CASCADE,
    redeemed_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, code_id)
);

-- What the host has set: 'config' as JSON, and the sponsor's 'picture' in hex.
CREATE TABLE economy (
    part  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
