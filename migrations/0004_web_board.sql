-- The web board is built from the stored game, so the practice table needs no copy of its messages.
DROP TABLE practice_posts;

-- A link, which its first use turns into a browser's session. Only the SHA-256 of either token is stored.
CREATE TABLE web_sessions (
    token_hash BLOB PRIMARY KEY,
    user_id    INTEGER NOT NULL,
    is_link    INTEGER NOT NULL,
    expires_at REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX web_sessions_by_user ON web_sessions (user_id);

-- Team chat and notices that a player's web board shows until they next act in that game.
CREATE TABLE web_notes (
    id         INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    text       TEXT NOT NULL,
    expires_at REAL NOT NULL
) STRICT;
CREATE INDEX web_notes_by_game ON web_notes (game_id, user_id);
