-- A player's private notes. At the practice table one user holds several seats, each with its own notes.
CREATE TABLE notepad (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    turn    INTEGER NOT NULL,
    text    TEXT NOT NULL
) STRICT;
CREATE INDEX notepad_by_game ON notepad (game_id, seat);
CREATE INDEX notepad_by_user ON notepad (user_id);

-- The intervals in which a user's clocks are stopped. Each server has its own allowance, so each has its own rows.
CREATE TABLE absences (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    starts_at INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX absences_by_user ON absences (user_id);
