package index

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// use does what a reader does, and returns the first failure.
func (f *fixture) use() error {
	x, err := Open(f.t.Context(), f.cache, f.stores)
	if err != nil {
		return err
	}
	defer x.Close()
	if _, err := x.Sync(f.t.Context(), nil); err != nil {
		return err
	}
	cards, err := x.Cards(0)
	if err != nil {
		return err
	}
	if _, err := x.Details(&cards[0]); err != nil {
		return err
	}
	_, err = x.Prompts(&cards[0])
	return err
}

func TestDamageIsRecognisedAndCuredByRemove(t *testing.T) {
	inTables := func(statement string) func(*fixture) {
		return func(f *fixture) {
			must(f.t, f.script(statement))
			must(f.t, f.Close())
		}
	}
	inFile := func(change func([]byte) []byte) func(*fixture) {
		return func(f *fixture) {
			must(f.t, f.Close())
			write(f.t, Path(f.cache), change(read(f.t, Path(f.cache))))
		}
	}
	replacedBy := func(create func(path string) error) func(*fixture) {
		return func(f *fixture) {
			must(f.t, errors.Join(f.Close(), os.Remove(Path(f.cache)), create(Path(f.cache))))
		}
	}
	for name, damage := range map[string]func(*fixture){
		"garbage":         inFile(func(old []byte) []byte { return bytes.Repeat([]byte("?"), len(old)) }),
		"cut short":       inFile(func(old []byte) []byte { return old[:len(old)/2] }),
		"a folder":        replacedBy(func(path string) error { return os.Mkdir(path, 0o700) }),
		"a FIFO":          replacedBy(func(path string) error { return syscall.Mkfifo(path, 0o600) }),
		"another version": inTables(`PRAGMA user_version = 999`),
		"no version":      inTables(`PRAGMA user_version = 0`),
		"a missing table": inTables(`DROP TABLE shelves`),
		"a bad card":      inTables(`UPDATE shelves SET cards = 'x'`),
		"bad details":     inTables(`UPDATE details SET details = '{'`),
		"a bad chunk":     inTables(`UPDATE chunks SET text = x'ffffffff0f'`),
		"a bad state":     inTables(`UPDATE stores SET state = '['`),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			s := f.session().Prompt("Survivor").MustWrite()
			f.sync()
			damage(f)
			if err := f.use(); !Damaged(err) {
				t.Fatalf("the failure %v does not count as damage", err)
			}
			must(t, Remove(t.Context(), f.cache))
			f.open()
			f.sync()
			f.wantFound("survivor", s.ID)
		})
	}
}

func TestAnotherReleasesIndexIsLeftAlone(t *testing.T) {
	f := newFixture(t)
	other := filepath.Join(f.cache, "index-v999.db")
	write(t, other, []byte("theirs"))
	f.sync()
	must(t, Remove(t.Context(), f.cache))
	same(t, "the other index", string(read(t, other)), "theirs")
}

func TestAReaderOfARemovedIndexDoesNotHarmTheNewOne(t *testing.T) {
	f := newFixture(t)
	f.session().Prompt("One").MustWrite()
	f.sync()
	reader := *f

	must(t, Remove(t.Context(), f.cache))
	f.open()
	f.session().Prompt("Two").MustWrite()
	f.sync()
	same(t, "the old reader's titles", reader.titles(), []string{"One"})
	must(t, reader.Close())
	f.open()
	same(t, "titles", f.titles(), []string{"One", "Two"})
}

func TestAFrozenIndexIgnoresLaterWrites(t *testing.T) {
	f := newFixture(t)
	s := f.session().Prompt("Fleeting").MustWrite()
	f.sync()
	reader := *f
	must(t, reader.Freeze())
	same(t, "titles", reader.titles(), []string{"Fleeting"})

	must(t, os.Remove(s.Path))
	f.open()
	f.sync()
	same(t, "the writer's titles", f.titles(), nil)
	reader.wantFound("fleeting", s.ID)
}

func TestThereIsOneWriterAtATime(t *testing.T) {
	f := newFixture(t)
	unlock, err := lock(t.Context(), f.cache)
	must(t, err)
	defer unlock()
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	_, syncErr := f.Sync(impatient, nil)
	for _, err := range []error{syncErr, Remove(impatient, f.cache)} {
		if !errors.Is(err, ErrBusy) || Damaged(err) {
			t.Errorf("got %v, want ErrBusy", err)
		}
	}
}

func TestTheCacheIsPrivateAndMayHaveAnyName(t *testing.T) {
	f := fixtureIn(t, t.TempDir(), filepath.Join(t.TempDir(), "50% of #1?", "é"))
	_, err := os.Stat(Path(f.cache))
	must(t, err)
	info, err := os.Stat(f.cache)
	must(t, err)
	same(t, "mode", info.Mode().Perm(), 0o700)
}
