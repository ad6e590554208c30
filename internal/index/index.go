package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"ccjump/internal/agent"
)

// ErrBusy says that another process is writing the index.
var ErrBusy = errors.New("another ccjump is updating the index")

var errDamaged = errors.New("the index is damaged")

// A keystroke reads most pages once, and reusing a few buffers is cheaper than touching new memory.
const readerCache, writerCache = "cache_size(24)", "cache_size(2000)"

// Index is one connection to the index, limited to some stores. It is not safe for concurrent use.
type Index struct {
	db         *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	backlog    backlog
	elections  elections
	scratch    [2 * chunkSize]byte // for Text
	failed     error               // see exec
	purged     bool                // text was removed, and its terms linger until the next merge
	dir        string              // "" when it is in memory
	stores     []*agent.Store
}

// Path is the index's file in a cache folder.
func Path(dir string) string { return filepath.Join(dir, "index-v"+version+".db") }

// Open opens or creates the index in dir. It waits for other writers until ctx ends.
func Open(ctx context.Context, dir string, stores []*agent.Store) (*Index, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if info, err := os.Stat(Path(dir)); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%w: %s is not a file", errDamaged, Path(dir))
	}
	return open(ctx, (&url.URL{Scheme: "file", Path: Path(dir)}).String(), dir, stores)
}

// InMemory returns an empty index that lasts until it is closed.
func InMemory(ctx context.Context, stores []*agent.Store) (*Index, error) {
	return open(ctx, ":memory:", "", stores)
}

func open(ctx context.Context, name, dir string, stores []*agent.Store) (*Index, error) {
	db, err := sql.Open("sqlite", name+"?_pragma=busy_timeout(2000)&_pragma="+readerCache)
	if err != nil {
		return nil, err
	}
	x := &Index{db: db, dir: dir, stores: stores, statements: map[string]*sql.Stmt{}, backlog: backlog{}, elections: elections{}}
	if x.conn, err = db.Conn(context.Background()); err == nil {
		err = x.ensureSchema(ctx)
	}
	if err != nil {
		x.Close()
		return nil, err
	}
	return x, nil
}

func (x *Index) ensureSchema(ctx context.Context) error {
	if present, err := x.hasSchema(); present || err != nil {
		return err
	}
	unlock, err := lock(ctx, x.dir)
	if err != nil {
		return err
	}
	defer unlock()
	if present, err := x.hasSchema(); present || err != nil {
		return err
	}
	return x.script("PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; BEGIN;" + schema + "COMMIT;")
}

func (x *Index) hasSchema() (bool, error) {
	var found string
	if err := x.get("PRAGMA user_version", nil, &found); err != nil || found == "0" {
		return false, err
	}
	if found != version {
		return false, fmt.Errorf("%w: it claims version %s", errDamaged, found)
	}
	return true, nil
}

// Freeze makes every later look-up see the index as it is now, whatever other processes write.
func (x *Index) Freeze() error { return x.script("BEGIN") }

// Close releases the index.
func (x *Index) Close() error {
	for _, statement := range x.statements {
		statement.Close()
	}
	if x.conn != nil {
		x.conn.Close()
	}
	return x.db.Close()
}

// Damaged reports whether err is cured by Remove.
func Damaged(err error) bool {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() & 0xff {
		case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT: // ERROR: a missing table
			return true
		}
	}
	return errors.Is(err, errDamaged)
}

// Remove deletes the index in dir. Processes that have it open finish their reads unharmed.
func Remove(ctx context.Context, dir string) error {
	unlock, err := lock(ctx, dir)
	if agent.Absent(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer unlock()
	for _, suffix := range []string{"-wal", "-shm", "-journal", ""} {
		if err := os.RemoveAll(Path(dir) + suffix); err != nil {
			return err
		}
	}
	return nil
}

// lock admits one writer. It outlasts transactions, so that two processes never read the same bytes.
func lock(ctx context.Context, dir string) (unlock func(), err error) {
	if dir == "" {
		return func() {}, nil
	}
	file := flock.New(Path(dir) + ".lock")
	locked, err := file.TryLock()
	if err == nil && !locked {
		if _, err = file.TryLockContext(ctx, 2*time.Millisecond); ctx.Err() != nil && err != nil {
			err = ErrBusy
		}
	}
	return func() { file.Close() }, err
}
