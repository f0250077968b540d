-- The code is kept as it is, since the links that users share must carry it.
CREATE TABLE invites (
    id         TEXT PRIMARY KEY,
    code       TEXT NOT NULL UNIQUE,
    label      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- From then on it lets nobody new in.
    expires_at BIGINT,
    -- From then on those who came by it are shut out too.
    revoked_at BIGINT
);

-- The invite by which each user was last let in.
CREATE TABLE invited_users (
    user_id   TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    invite_id TEXT NOT NULL REFERENCES invites (id)
);
CREATE INDEX invited_users_by_invite ON invited_users (invite_id);
