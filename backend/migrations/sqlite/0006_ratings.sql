CREATE TABLE ratings (
    rule_id   TEXT NOT NULL,
    user_id   TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    rating    DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    rounds    BIGINT NOT NULL,
    PRIMARY KEY (rule_id, user_id)
);
CREATE INDEX ratings_ranked ON ratings (rule_id, rating DESC);
CREATE INDEX ratings_of_user ON ratings (user_id);

-- What each rated round did, as it is shown.
CREATE TABLE rating_changes (
    round_id   TEXT NOT NULL REFERENCES game_states (id) ON DELETE CASCADE,
    seat       BIGINT NOT NULL,
    old_rating BIGINT NOT NULL,
    new_rating BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
