//go:build stress

package stress

import (
	"math/rand/v2"
	"os"
	"testing"

	"ccjump/internal/synth"
)

const pageSize = 4096

func garbage(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// rewrite is damage to the index's own bytes.
func rewrite(change func(index []byte) []byte) func(path string) error {
	return func(path string) error {
		index, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, change(index), 0o600)
	}
}

var damages = map[string]func(path string) error{
	"emptied":            rewrite(func([]byte) []byte { return nil }),
	"cut in its header":  rewrite(func(index []byte) []byte { return index[:50] }),
	"cut after one page": rewrite(func(index []byte) []byte { return index[:pageSize] }),
	"cut in half":        rewrite(func(index []byte) []byte { return index[:len(index)/2+1] }),
	"all garbage":        rewrite(func(index []byte) []byte { return garbage(len(index)) }),
	"garbage after one page": rewrite(func(index []byte) []byte {
		return append(index[:pageSize], garbage(len(index)-pageSize)...)
	}),
	"zeros in its second half": rewrite(func(index []byte) []byte {
		clear(index[len(index)/2:])
		return index
	}),
	"garbage in one page of ten": rewrite(func(index []byte) []byte {
		for at := 9 * pageSize; at < len(index); at += 10 * pageSize {
			copy(index[at:], garbage(pageSize))
		}
		return index
	}),
	"of another version": rewrite(func(index []byte) []byte {
		index[63] += 100 // the low byte of SQLite's user_version
		return index
	}),
	"a garbage log":            func(path string) error { return os.WriteFile(path+"-wal", garbage(100_000), 0o600) },
	"garbage in shared memory": func(path string) error { return os.WriteFile(path+"-shm", garbage(32<<10), 0o600) },
	"a folder in its place": func(path string) error {
		if err := os.Remove(path); err != nil {
			return err
		}
		return os.Mkdir(path, 0o700)
	},
}

func TestADamagedIndexIsRebuiltUnasked(t *testing.T) {
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			h := newHome(t, small)
			fresh, matches := h.answers(), h.listed(synth.CommonWord)
			strike := func() {
				must(t, h.Settle())
				must(t, damage(h.indexPath()))
			}

			strike()
			wantSameAnswers(t, fresh, h.answers())

			// Someone who only ever uses Alfred must get a whole index back too.
			h.dropIndex()
			h.run("index")
			strike()
			for _, query := range []string{synth.CommonWord, "", synth.MiddleWord} {
				h.keystroke(query)
				h.wantRows("")
				must(t, h.Settle())
			}
			if answer := h.keystroke(synth.CommonWord); answer.Indexing() || len(answer.Sessions()) != len(matches) {
				t.Errorf("keystrokes alone did not mend it: %d sessions, first %+v", len(answer.Sessions()), answer.Items[:min(2, len(answer.Items))])
			}
			wantSameAnswers(t, fresh, h.answers())
		})
	}
}
