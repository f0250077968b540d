-- As SQLite's migration 0010, whose comments explain it.
ALTER TABLE users ADD COLUMN face BIGINT;
ALTER TABLE users ADD COLUMN unnamed BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE users SET unnamed = TRUE
WHERE username IS NULL
    AND nickname ~ '^(Guest |牌友)[0-9]{4}$'
    AND id NOT IN (SELECT user_id FROM site_users);
