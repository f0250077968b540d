-- Where the site's results are posted, and the key of their signatures. Both or neither are set.
ALTER TABLE sites ADD COLUMN hook_url TEXT;
ALTER TABLE sites ADD COLUMN hook_secret TEXT;
ALTER TABLE sites ADD COLUMN last_result BIGINT NOT NULL DEFAULT 0;

-- The site that opened it.
ALTER TABLE tables ADD COLUMN site TEXT;
CREATE INDEX tables_of_site ON tables (site, status) WHERE site IS NOT NULL AND NOT closed;

-- A result is the site's, and outlasts the users and the round that it names.
CREATE TABLE site_results (
    id           TEXT PRIMARY KEY,
    site         TEXT NOT NULL REFERENCES sites (name),
    number       BIGINT NOT NULL,
    round_id     TEXT NOT NULL,
    rule_id      TEXT NOT NULL,
    ended_at     BIGINT NOT NULL,
    result       TEXT NOT NULL,
    tries        BIGINT NOT NULL DEFAULT 0,
    -- NULL unless it is to be posted. While a try is under way, when another may begin.
    due_at       BIGINT,
    delivered_at BIGINT,
    problem      TEXT,
    UNIQUE (site, number)
);
CREATE INDEX site_results_by_rule ON site_results (site, rule_id, number);
CREATE INDEX site_results_due ON site_results (site, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX site_results_in_order ON site_results (ended_at, id);

CREATE TABLE site_result_members (
    site    TEXT NOT NULL,
    subject TEXT NOT NULL,
    number  BIGINT NOT NULL,
    PRIMARY KEY (site, subject, number)
);

-- A site's user who was deleted before this round ended.
CREATE TABLE site_leavers (
    round_id TEXT NOT NULL REFERENCES game_states (id) ON DELETE CASCADE,
    user_id  TEXT NOT NULL,
    site     TEXT NOT NULL,
    subject  TEXT NOT NULL,
    PRIMARY KEY (round_id, user_id)
);

-- By subject, so that deleting one's user does not reset it.
CREATE TABLE site_ratings (
    site      TEXT NOT NULL REFERENCES sites (name),
    rule_id   TEXT NOT NULL,
    subject   TEXT NOT NULL,
    rating    DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    rounds    BIGINT NOT NULL,
    PRIMARY KEY (site, rule_id, subject)
);
CREATE INDEX site_ratings_ranked ON site_ratings (site, rule_id, rating DESC, subject);
