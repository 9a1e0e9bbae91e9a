-- The practice table has no Discord to keep its messages. In the bot's own database this stays empty.
CREATE TABLE practice_posts (
    id       INTEGER PRIMARY KEY,
    channel  INTEGER NOT NULL,
    nonce    TEXT NOT NULL UNIQUE,
    -- Counts every send and edit, so that a page can ask for what it has yet to see.
    revision INTEGER NOT NULL UNIQUE,
    typed    INTEGER NOT NULL,
    message  TEXT NOT NULL,
    -- The last picture that the post had, as what to draw and its description.
    scene    TEXT,
    alt      TEXT
) STRICT;
CREATE INDEX practice_posts_by_channel ON practice_posts (channel, revision);
