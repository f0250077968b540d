-- The portrait that a user has chosen. Until then, their id gives one.
ALTER TABLE users ADD COLUMN face INTEGER;
-- The server made their nickname up, and they have yet to be asked for one.
ALTER TABLE users ADD COLUMN unnamed BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE users SET unnamed = TRUE
WHERE username IS NULL
    AND (nickname GLOB 'Guest [0-9][0-9][0-9][0-9]' OR nickname GLOB '牌友[0-9][0-9][0-9][0-9]')
    AND id NOT IN (SELECT user_id FROM site_users);
