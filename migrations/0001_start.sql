-- Columns are what queries need. Each `data` is the JSON of the record of that name in bot/store/records.py.
-- Times are Unix seconds.

CREATE TABLE games (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    is_open   INTEGER NOT NULL,
    data      TEXT NOT NULL,
    progress  TEXT
) STRICT;
CREATE INDEX games_by_server ON games (server_id, is_open);

CREATE TABLE people (
    id           INTEGER PRIMARY KEY,
    preferences  TEXT NOT NULL DEFAULT '{}',
    dm_channel   INTEGER,
    dm_closed_at REAL,
    -- Set while DMs sent since then may have been missed.
    behind_since REAL
) STRICT;

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    TEXT NOT NULL,
    user_id INTEGER REFERENCES people,
    awaited INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE orders (
    id         INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn       INTEGER NOT NULL,
    seat       TEXT,
    text       TEXT NOT NULL,
    source     TEXT NOT NULL,
    rolls      TEXT NOT NULL,
    -- The message or tap that led to it, and whose that was.
    request_id INTEGER,
    user_id    INTEGER,
    at         REAL NOT NULL
) STRICT;
CREATE INDEX orders_by_game ON orders (game_id);

CREATE TABLE events (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    audience TEXT NOT NULL,
    text     TEXT NOT NULL,
    fact     TEXT NOT NULL,
    undone   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

-- A game as each turn began, and how many events it had by then.
CREATE TABLE turns (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn     INTEGER NOT NULL,
    events   INTEGER NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (game_id, turn)
) STRICT;

-- In the order in which the games ended. Ratings are worked out from these, and never stored.
CREATE TABLE results (
    id        INTEGER PRIMARY KEY,
    game_id   INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    server_id INTEGER NOT NULL,
    rules     TEXT NOT NULL,
    data      TEXT NOT NULL
) STRICT;
CREATE INDEX results_by_server ON results (server_id, rules);

-- When each game next needs attention.
CREATE TABLE timers (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    due     REAL NOT NULL
) STRICT;
CREATE INDEX timers_by_due ON timers (due);

-- Messages that have been answered. `kept` is an order waiting to be told its game.
CREATE TABLE inbox (
    request_id INTEGER PRIMARY KEY,
    user_id    INTEGER NOT NULL,
    sent_at    REAL NOT NULL,
    kept       TEXT
) STRICT;
CREATE INDEX inbox_kept ON inbox (user_id) WHERE kept IS NOT NULL;

CREATE TABLE outbox (
    id     INTEGER PRIMARY KEY,
    nonce  TEXT NOT NULL UNIQUE,
    letter TEXT NOT NULL
) STRICT;

-- The message that is kept up to date: a player's board, or a channel's count of orders.
CREATE TABLE live_messages (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    recipient  INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, recipient)
) STRICT, WITHOUT ROWID;

-- An order to give for a player as their next game of these rules begins, such as their character.
CREATE TABLE keepsakes (
    user_id INTEGER NOT NULL,
    rules   TEXT NOT NULL,
    text    TEXT NOT NULL,
    PRIMARY KEY (user_id, rules)
) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    id   INTEGER PRIMARY KEY,
    data TEXT NOT NULL
) STRICT;

-- Servers that have removed the bot, and when.
CREATE TABLE departures (
    server_id INTEGER PRIMARY KEY,
    at        REAL NOT NULL
) STRICT;

CREATE TABLE moderation_log (
    id        INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    game_id   INTEGER,
    data      TEXT NOT NULL
) STRICT;
CREATE INDEX moderation_log_by_server ON moderation_log (server_id);

-- One row: when the bot was last known to be listening, and how long it has been down in all.
CREATE TABLE uptime (
    alive_at REAL,
    downtime REAL NOT NULL
) STRICT;
INSERT INTO uptime VALUES (NULL, 0);
