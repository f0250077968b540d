-- One row, which names the installation's subjects in NATS.
CREATE TABLE cluster (
    id TEXT NOT NULL
);
INSERT INTO cluster VALUES (replace(CAST(gen_random_uuid() AS TEXT), '-', ''));

-- Each node overwrites its own row. One that has expired counts for nothing.
CREATE TABLE nodes (
    id         TEXT COLLATE "C" PRIMARY KEY,
    url        TEXT NOT NULL,
    release    TEXT NOT NULL,
    online     BIGINT NOT NULL,
    load       BIGINT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);

CREATE SEQUENCE lease_epochs;

-- `name` is a table's id, or 'matchmaking'. No epoch is ever given twice.
CREATE TABLE leases (
    name  TEXT COLLATE "C" PRIMARY KEY,
    node  TEXT COLLATE "C" NOT NULL,
    epoch BIGINT NOT NULL UNIQUE DEFAULT nextval('lease_epochs')
);

-- Keys last for seconds, so a crash may lose them. Both columns are hashes.
CREATE UNLOGGED TABLE gate_keys (
    hash       TEXT COLLATE "C" PRIMARY KEY,
    token      TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
