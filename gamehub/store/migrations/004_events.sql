-- Tournaments.

CREATE TABLE tournaments (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    stage TEXT NOT NULL,
    organiser_key TEXT NOT NULL,
    organiser TEXT NOT NULL,
    record TEXT NOT NULL  -- JSON.
);
CREATE INDEX tournaments_by_stage ON tournaments (stage);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_key);

CREATE TABLE entries (
    tournament INTEGER NOT NULL,
    id INTEGER NOT NULL,
    key TEXT NOT NULL,  -- Empty for a bot.
    name TEXT NOT NULL,
    rating INTEGER NOT NULL,
    status TEXT NOT NULL,
    bot TEXT,
    byes TEXT NOT NULL,  -- The rounds asked off, with spaces between.
    place INTEGER,  -- This and the points are set when the tournament has finished.
    points REAL,
    PRIMARY KEY (tournament, id)
) WITHOUT ROWID;
CREATE INDEX entries_by_key ON entries (key, tournament);

CREATE TABLE boards (
    tournament INTEGER NOT NULL,
    round INTEGER NOT NULL,  -- 0 in an arena.
    number INTEGER NOT NULL,
    white INTEGER NOT NULL,
    black INTEGER NOT NULL,
    outcome TEXT,
    started INTEGER NOT NULL,
    offline INTEGER NOT NULL,
    game INTEGER,
    PRIMARY KEY (tournament, round, number)
) WITHOUT ROWID;

CREATE TABLE byes (
    tournament INTEGER NOT NULL,
    round INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    bye TEXT NOT NULL,
    PRIMARY KEY (tournament, round, entry)
) WITHOUT ROWID;

-- Accounts that programs play.

ALTER TABLE accounts ADD COLUMN engine INTEGER NOT NULL DEFAULT 0;
CREATE INDEX engines ON accounts (id) WHERE engine;
