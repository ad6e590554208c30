// Package index keeps a searchable copy of what matters in agents' files, in SQLite.
// It is a cache: anything wrong with it is cured by reading the files again.
package index

// version is part of the file's name, so that different releases never share an index.
// Raise it whenever the schema, or what is derived from a transcript, changes.
const version = "1"

// schema is the stored format.
//
// A source is one transcript with its companions or, with an empty path, what the prompt history
// says of one session. Of the sources that share an id, one wins and gets the card: the few short
// fields that every keystroke reads for every session. Cards are stored on shelves; see shelf.
//
// Searchable text is stored one message to a line, in compressed chunks of about chunkSize bytes.
// A chunk's id names its source and kind (see Chunk), so a look-up in terms needs no join.
// The terms table knows only which chunks hold a term; order and distance are read from the chunk.
const schema = `
CREATE TABLE stores (
	store INTEGER PRIMARY KEY, -- a hash of the agent's name and folder
	state TEXT NOT NULL        -- storeState
);
CREATE TABLE sources (
	key      INTEGER PRIMARY KEY AUTOINCREMENT,
	store    INTEGER NOT NULL,
	id       TEXT NOT NULL,
	path     TEXT NOT NULL,    -- relative to the store
	stamp    INTEGER NOT NULL, -- of its files when they were last read to the end
	read     INTEGER NOT NULL, -- bytes
	active   INTEGER NOT NULL, -- the last message's time, in milliseconds
	standing INTEGER NOT NULL, -- see standing
	card     TEXT NOT NULL
);
CREATE UNIQUE INDEX sources_by_id ON sources (store, id, path);
CREATE INDEX sources_by_activity ON sources (store, active);
CREATE TABLE details (
	key      INTEGER PRIMARY KEY,
	details  TEXT NOT NULL, -- see Details.fields
	progress TEXT NOT NULL  -- progress
);
CREATE TABLE shelves (store INTEGER, initial TEXT, cards TEXT NOT NULL, PRIMARY KEY (store, initial));
CREATE TABLE chunks (id INTEGER PRIMARY KEY, text BLOB NOT NULL);
CREATE VIRTUAL TABLE terms USING fts5 (
	term, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars '+#.'", prefix='2 3'
);
INSERT INTO terms (terms, rank) VALUES ('hashsize', 16000000), ('crisismerge', 32); -- see backlog and setMerging
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (terms, instance);
CREATE TABLE changed (key INTEGER, path TEXT, PRIMARY KEY (key, path)) WITHOUT ROWID;
CREATE TABLE usage (
	key INTEGER, message INTEGER, -- a hash of the message's id
	model TEXT NOT NULL, time INTEGER NOT NULL,
	input INTEGER NOT NULL, output INTEGER NOT NULL, cache_read INTEGER NOT NULL, cache_write INTEGER NOT NULL,
	nano_usd INTEGER NOT NULL, -- -1 when the model has no price
	PRIMARY KEY (key, message)
) WITHOUT ROWID;
PRAGMA user_version = ` + version + `;
`
