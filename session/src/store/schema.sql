CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started INTEGER NOT NULL DEFAULT (unixepoch()),
    medium TEXT NOT NULL,
    rules TEXT NOT NULL,
    first_name TEXT NOT NULL DEFAULT '',
    second_name TEXT NOT NULL DEFAULT '',
    -- What the events come to, so that the history is listed without replaying them.
    first_points INTEGER NOT NULL DEFAULT 0,
    second_points INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    winner INTEGER
);

CREATE TABLE events (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    id INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (match_id, id)
);

CREATE TABLE pictures (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    event_id INTEGER NOT NULL,
    is_after INTEGER NOT NULL,
    camera TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (match_id, event_id, is_after)
);
