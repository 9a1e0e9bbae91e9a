-- A leaderboard's ratings are its results, applied in order as far as `last_result_id`.
-- Changing a result starts a new generation from the first result. Readers see `published_generation` meanwhile.
CREATE TABLE leaderboards (
    id                   INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id            INTEGER NOT NULL,
    rules                TEXT NOT NULL,
    generation           INTEGER NOT NULL DEFAULT 0,
    published_generation INTEGER NOT NULL DEFAULT 0,
    last_result_id       INTEGER NOT NULL DEFAULT 0,
    -- Whether there are results after `last_result_id`.
    is_pending           INTEGER NOT NULL DEFAULT 1,
    UNIQUE (server_id, rules)
) STRICT;
CREATE INDEX leaderboards_pending ON leaderboards (id) WHERE is_pending;
INSERT INTO leaderboards (server_id, rules, generation) SELECT DISTINCT server_id, rules, 1 FROM results;

-- `data` is the JSON of `PlayerStats` (bot/features/ratings/calculation.py).
-- `id` follows first appearance, and breaks ties in rank.
CREATE TABLE ratings (
    id             INTEGER PRIMARY KEY,
    leaderboard_id INTEGER NOT NULL REFERENCES leaderboards ON DELETE CASCADE,
    generation     INTEGER NOT NULL,
    user_id        INTEGER NOT NULL,
    rating         INTEGER NOT NULL,
    rated_count    INTEGER NOT NULL,
    data           TEXT NOT NULL,
    UNIQUE (leaderboard_id, generation, user_id)
) STRICT;
-- An erased player's placeholder has a negative id, and no rank.
CREATE INDEX ratings_by_rank ON ratings (leaderboard_id, generation, rating DESC, rated_count DESC)
    WHERE rated_count > 0 AND user_id > 0;

CREATE TRIGGER result_inserted AFTER INSERT ON results BEGIN
    INSERT INTO leaderboards (server_id, rules) VALUES (new.server_id, new.rules)
    ON CONFLICT (server_id, rules) DO UPDATE SET is_pending = 1;
END;

-- The game was voided, or a participant was erased, whose rows are deleted in the same transaction.
CREATE TRIGGER result_updated AFTER UPDATE OF data ON results WHEN new.data != old.data BEGIN
    DELETE FROM ratings WHERE (leaderboard_id, generation) = (
        SELECT id, generation FROM leaderboards
        WHERE server_id = old.server_id AND rules = old.rules AND generation != published_generation
    );
    DELETE FROM ratings WHERE (leaderboard_id, generation) = (
        SELECT id, published_generation FROM leaderboards WHERE server_id = old.server_id AND rules = old.rules
    ) AND user_id IN (
        SELECT json_extract(value, '$.user.id') FROM json_each(old.data, '$.entrants')
        EXCEPT SELECT json_extract(value, '$.user.id') FROM json_each(new.data, '$.entrants')
    );
    UPDATE leaderboards SET generation = generation + 1, last_result_id = 0, is_pending = 1
    WHERE server_id = old.server_id AND rules = old.rules;
END;

-- Results are deleted only with all of their server's games.
CREATE TRIGGER result_deleted AFTER DELETE ON results BEGIN
    DELETE FROM leaderboards WHERE server_id = old.server_id AND rules = old.rules;
END;

-- Lists and erasure otherwise scan these tables.
CREATE INDEX games_by_server_and_id ON games (server_id);
CREATE INDEX live_messages_by_recipient ON live_messages (recipient);
CREATE INDEX moderation_log_by_moderator ON moderation_log (json_extract(data, '$.by.id'));
