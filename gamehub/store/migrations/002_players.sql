-- The seconds for which the hub has run. Game clocks count in these.
ALTER TABLE counters ADD COLUMN uptime REAL NOT NULL DEFAULT 0;

-- The uptime from which the next turn's clock runs; NULL if it is stopped.
ALTER TABLE live_moves ADD COLUMN since REAL;
-- A row with a ply is no move. It cuts the game back to that many, and says what the turn has cost.
-- Its seconds_left are those of a countdown.
ALTER TABLE live_moves ADD COLUMN ply INTEGER;
ALTER TABLE live_moves ADD COLUMN spent REAL;

ALTER TABLE sanctions ADD COLUMN guest TEXT;
-- The keys that its owner had before, with spaces between. Ignores and sanctions follow these.
ALTER TABLE accounts ADD COLUMN aliases TEXT NOT NULL DEFAULT '';

CREATE TABLE revoked_logins (
    login TEXT PRIMARY KEY,
    until REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX revoked_until ON revoked_logins (until);

CREATE TABLE ignores (
    account INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (account, key)
) WITHOUT ROWID;

CREATE TABLE letters (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL,
    sender TEXT NOT NULL,
    sender_key TEXT NOT NULL,
    text TEXT NOT NULL,
    sent REAL NOT NULL
);
CREATE INDEX mailboxes ON letters (account);

CREATE TABLE unseen_results (
    account INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (account, game)
) WITHOUT ROWID;

-- The private games that a guest may replay, by their key or that of the account they have made.
CREATE TABLE guest_games (
    guest TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (guest, game)
) WITHOUT ROWID;

CREATE TABLE waiting_tables (
    number INTEGER PRIMARY KEY,
    record TEXT NOT NULL  -- JSON
);

-- JSON: each account's rating when the game began.
ALTER TABLE live_games ADD COLUMN ratings TEXT;
ALTER TABLE finished_games ADD COLUMN ratings TEXT;
-- MessagePack: the tenths of a second left after each move.
ALTER TABLE finished_games ADD COLUMN clocks BLOB;

-- How much two accounts' recent games against each other have counted.
CREATE TABLE rivalries (
    older INTEGER NOT NULL,  -- The account with the lower id.
    newer INTEGER NOT NULL,
    game TEXT NOT NULL,
    counted REAL NOT NULL,
    played REAL NOT NULL,
    PRIMARY KEY (older, newer, game)
) WITHOUT ROWID;
CREATE INDEX rivalries_played ON rivalries (played);

-- Established ratings come before provisional ones, and uncertainty counts against both.
DROP INDEX leaders;
CREATE INDEX leaders ON standings (game, sigma > 6.5, mu - 2 * sigma DESC);

-- A reason is a code.
UPDATE finished_games SET result = replace(result, '"an illegal move"', '"illegal_move"')
WHERE result LIKE '{"verdict":"void","reason":"an illegal move"%';
UPDATE finished_games SET result = replace(result, '"the operator''s decision"', '"stopped"')
WHERE result LIKE '{"verdict":"void","reason":"the operator''s decision"%';
