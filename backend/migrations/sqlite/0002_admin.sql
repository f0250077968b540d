-- What admins did. Rows are only ever added, and outlive the users that they name.
CREATE TABLE audit_log (
    id         INTEGER PRIMARY KEY,
    done_at    BIGINT NOT NULL,
    -- Both are NULL for the command line.
    admin_id   TEXT,
    admin_name TEXT,
    action     TEXT NOT NULL,
    target     TEXT NOT NULL,
    detail     TEXT NOT NULL
);
CREATE INDEX audit_log_of_commands ON audit_log (id) WHERE admin_id IS NULL;

-- Rules for which no new table may be opened.
CREATE TABLE retired_rules (
    id TEXT PRIMARY KEY
);

-- For the server's figures.
CREATE INDEX game_states_by_start ON game_states (started_at, rule_id);
