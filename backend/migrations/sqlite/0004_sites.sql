-- Other sites, which sign their own users in at embedded tables.
CREATE TABLE sites (
    name      TEXT PRIMARY KEY,
    -- The key of its tokens' HMAC, so a hash of it would not do. NULL once revoked.
    secret    TEXT,
    issued_at BIGINT NOT NULL
);

-- These users never have a username, and so neither a password nor the admin role.
CREATE TABLE site_users (
    site    TEXT NOT NULL REFERENCES sites (name),
    -- The `sub` of the site's tokens.
    subject TEXT NOT NULL,
    user_id TEXT NOT NULL UNIQUE REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (site, subject)
);
