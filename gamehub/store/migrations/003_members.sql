-- Members, their devices and passwords, and what moderators keep.

CREATE TABLE client_passwords (
    account INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);

-- Accounts may share a skeleton. The unique column now holds the name in lower case.
ALTER TABLE accounts RENAME COLUMN skeleton TO lower_name;
ALTER TABLE accounts ADD COLUMN skeleton TEXT NOT NULL DEFAULT '';
UPDATE accounts SET skeleton = lower_name, lower_name = lower(name);
CREATE INDEX look_alikes ON accounts (skeleton);
ALTER TABLE accounts ADD COLUMN full_name TEXT NOT NULL DEFAULT '';

CREATE TABLE guest_blocks (
    penalty TEXT NOT NULL,
    site TEXT NOT NULL,
    target TEXT NOT NULL,
    until REAL NOT NULL,
    spared TEXT NOT NULL,  -- Keys and names, with spaces between.
    PRIMARY KEY (penalty, site, target)
);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    report TEXT NOT NULL  -- JSON.
);
