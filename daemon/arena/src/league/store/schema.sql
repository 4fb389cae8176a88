-- A season's database, version 1. It holds no code and no logs, so it may be published with the site.

CREATE TABLE season (
    terms TEXT NOT NULL, -- JSON
    publishes_logs INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    entry TEXT NOT NULL,
    number INTEGER NOT NULL,
    digest TEXT NOT NULL,
    kind TEXT NOT NULL,
    is_reference INTEGER NOT NULL,
    arrived INTEGER NOT NULL, -- Unix time, as are all times of day
    is_current INTEGER NOT NULL DEFAULT 0,
    problem TEXT,
    -- The rest is derived from the games, and brought up to date with each rating.
    elo REAL,
    elo_error REAL,
    wins INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    forfeits INTEGER NOT NULL DEFAULT 0,
    effort TEXT NOT NULL DEFAULT '{}', -- JSON
    UNIQUE (entry, digest),
    UNIQUE (entry, number)
);

-- Pair p has the games 2p + 1 and 2p + 2.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    white INTEGER NOT NULL REFERENCES versions,
    black INTEGER NOT NULL REFERENCES versions,
    -- The pair's number within its pairing, which picks the opening.
    round INTEGER NOT NULL,
    points INTEGER NOT NULL, -- White's
    plies INTEGER NOT NULL,
    reason TEXT NOT NULL,
    began INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    forfeiter INTEGER REFERENCES versions
);
CREATE INDEX games_as_white ON games (white);
CREATE INDEX games_as_black ON games (black);
CREATE INDEX games_forfeited ON games (forfeiter) WHERE forfeiter IS NOT NULL;

CREATE TABLE records (
    game INTEGER PRIMARY KEY REFERENCES games,
    contest BLOB NOT NULL -- as in a match's journal: JSON, in the zlib format
);

-- Derived from the games, once from each side.
CREATE TABLE pairings (
    version INTEGER NOT NULL REFERENCES versions,
    opponent INTEGER NOT NULL REFERENCES versions,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (version, opponent)
) WITHOUT ROWID;

CREATE TABLE ratings (
    games INTEGER NOT NULL, -- the season's, at that time
    version INTEGER NOT NULL REFERENCES versions,
    time INTEGER NOT NULL,
    elo REAL NOT NULL,
    elo_error REAL NOT NULL,
    PRIMARY KEY (games, version)
) WITHOUT ROWID;

-- An EVO season has these instead of games.
CREATE TABLE places (
    round INTEGER NOT NULL,
    version INTEGER NOT NULL REFERENCES versions,
    time INTEGER NOT NULL,
    place TEXT NOT NULL, -- JSON
    PRIMARY KEY (round, version)
) WITHOUT ROWID;
