-- From version 1 to 2. A history of version 1 is read as it is, and brought up to date when it is first written to.
ALTER TABLE matches ADD COLUMN uid TEXT;
ALTER TABLE matches ADD COLUMN renamed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN film TEXT;
ALTER TABLE matches ADD COLUMN film_path TEXT;
ALTER TABLE matches ADD COLUMN computer TEXT;

-- What the players have been warned of.
CREATE TABLE warnings (about TEXT PRIMARY KEY);

PRAGMA user_version = 2;
