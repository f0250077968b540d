-- As SQLite's migration 0012, whose comments explain it.
ALTER TABLE sites ADD COLUMN hook_url TEXT;
ALTER TABLE sites ADD COLUMN hook_secret TEXT;
ALTER TABLE sites ADD COLUMN last_result BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN site TEXT COLLATE "C";
CREATE INDEX tables_of_site ON tables (site, status) WHERE site IS NOT NULL AND NOT closed;
CREATE TABLE site_results (
    id           TEXT COLLATE "C" PRIMARY KEY,
    site         TEXT COLLATE "C" NOT NULL REFERENCES sites (name),
    number       BIGINT NOT NULL,
    round_id     TEXT COLLATE "C" NOT NULL,
    rule_id      TEXT COLLATE "C" NOT NULL,
    ended_at     BIGINT NOT NULL,
    result       TEXT NOT NULL,
    tries        BIGINT NOT NULL DEFAULT 0,
    due_at       BIGINT,
    delivered_at BIGINT,
    problem      TEXT,
    UNIQUE (site, number)
);
CREATE INDEX site_results_by_rule ON site_results (site, rule_id, number);
CREATE INDEX site_results_due ON site_results (site, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX site_results_in_order ON site_results (ended_at, id);

CREATE TABLE site_result_members (
    site    TEXT COLLATE "C" NOT NULL,
    subject TEXT COLLATE "C" NOT NULL,
    number  BIGINT NOT NULL,
    PRIMARY KEY (site, subject, number)
);
CREATE TABLE site_leavers (
    round_id TEXT COLLATE "C" NOT NULL REFERENCES game_states (id) ON DELETE CASCADE,
    user_id  TEXT COLLATE "C" NOT NULL,
    site     TEXT COLLATE "C" NOT NULL,
    subject  TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (round_id, user_id)
);
CREATE TABLE site_ratings (
    site      TEXT COLLATE "C" NOT NULL REFERENCES sites (name),
    rule_id   TEXT COLLATE "C" NOT NULL,
    subject   TEXT COLLATE "C" NOT NULL,
    rating    DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    rounds    BIGINT NOT NULL,
    PRIMARY KEY (site, rule_id, subject)
);
CREATE INDEX site_ratings_ranked ON site_ratings (site, rule_id, rating DESC, subject);
