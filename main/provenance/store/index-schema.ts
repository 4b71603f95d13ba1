export const INDEX_MIGRATIONS = [
  `
  CREATE TABLE cursors (file TEXT PRIMARY KEY, offset INTEGER NOT NULL, seal TEXT NOT NULL);

  CREATE TABLE runs (
    id TEXT NOT NULL UNIQUE, started TEXT NOT NULL, entered TEXT NOT NULL, status TEXT NOT NULL,
    machine TEXT NOT NULL, session TEXT NOT NULL, wrote INTEGER NOT NULL, words TEXT NOT NULL, run TEXT NOT NULL
  );
  CREATE INDEX runs_by_start ON runs (started, id);
  CREATE INDEX runs_that_wrote ON runs (wrote, started, id);
  CREATE INDEX runs_by_session ON runs (session, started, id);
  CREATE INDEX runs_by_entry ON runs (entered);

  -- Kept up to date, so that facets need no pass over every run.
  CREATE TABLE run_counts (
    status TEXT, machine TEXT, session TEXT, wrote INTEGER, count INTEGER NOT NULL,
    PRIMARY KEY (status, machine, session, wrote)
  );
  CREATE TRIGGER count_run AFTER INSERT ON runs BEGIN
    INSERT INTO run_counts VALUES (new.status, new.machine, new.session, new.wrote, 1)
      ON CONFLICT DO UPDATE SET count = count + 1;
  END;
  CREATE TRIGGER uncount_run AFTER DELETE ON runs BEGIN
    UPDATE run_counts SET count = count - 1
      WHERE (status, machine, session, wrote) = (old.status, old.machine, old.session, old.wrote);
  END;

  -- Each time that a file was seen: read or written by a run, edited, or deleted.
  CREATE TABLE sightings (
    n INTEGER PRIMARY KEY, path TEXT NOT NULL, sha256 TEXT, size INTEGER NOT NULL, time TEXT NOT NULL,
    source TEXT NOT NULL, run TEXT, actor TEXT, ambiguous INTEGER NOT NULL
  );
  CREATE INDEX sightings_by_path ON sightings (path, time);
  CREATE INDEX sightings_by_source ON sightings (source, path, time);
  CREATE INDEX sightings_by_content ON sightings (path, sha256, source, time);

  CREATE TABLE reproductions (path TEXT NOT NULL, sha256 TEXT NOT NULL, time TEXT NOT NULL, reproduction TEXT NOT NULL);
  CREATE INDEX reproductions_by_version ON reproductions (path, sha256, time);
  -- The outputs of reproductions that differed from the record.
  CREATE TABLE variants (path TEXT NOT NULL, sha256 TEXT NOT NULL, time TEXT NOT NULL);

  CREATE TABLE hashes (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, sha256 TEXT NOT NULL) WITHOUT ROWID;
  CREATE INDEX hashes_by_content ON hashes (sha256);
  CREATE TABLE spares (sha256 TEXT PRIMARY KEY, bytes BLOB NOT NULL);
  `,
  `
  CREATE TABLE downloads (path TEXT NOT NULL, sha256 TEXT NOT NULL, time TEXT NOT NULL, download TEXT NOT NULL);
  CREATE INDEX downloads_by_path ON downloads (path);
  CREATE INDEX downloads_by_content ON downloads (sha256);
  -- The ledger may hold downloads that were passed over. A cursor that does not hold has it read again.
  UPDATE cursors SET seal = 'outdated';
  `,
  `
  CREATE TABLE research (
    n INTEGER PRIMARY KEY, id TEXT NOT NULL, kind TEXT NOT NULL, investigation TEXT,
    time TEXT NOT NULL, hash TEXT NOT NULL, record TEXT NOT NULL
  );
  CREATE INDEX research_by_id ON research (id, kind);
  CREATE INDEX research_by_kind ON research (kind, investigation);
  CREATE INDEX sightings_by_hash ON sightings (sha256, source);
  CREATE TABLE dismissals (document TEXT NOT NULL, finding TEXT NOT NULL, time TEXT NOT NULL, reason TEXT, by TEXT NOT NULL);
  UPDATE cursors SET seal = 'outdated';
  `,
];
