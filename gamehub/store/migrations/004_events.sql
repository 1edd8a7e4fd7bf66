-- Accounts that programs play.

ALTER TABLE accounts ADD COLUMN engine INTEGER NOT NULL DEFAULT 0;
CREATE INDEX engines ON accounts (id) WHERE engine;
