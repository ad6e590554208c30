//go:build stress

package stress

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"ccjump/internal/synth"
)

func (h *home) state() []byte {
	h.t.Helper()
	state, err := os.ReadFile(filepath.Join(h.DataDir(), "state.json"))
	must(h.t, err)
	if !json.Valid(state) {
		h.t.Fatalf("state.json is not whole: %q", state)
	}
	return state
}

func TestParallelPinsAllSurvive(t *testing.T) {
	h := newHome(t, small)
	var pins sync.WaitGroup
	for n := 1; n <= small.Sessions; n++ {
		pins.Go(func() {
			if err := h.try("pin", synth.ID(n)).err; err != nil {
				t.Error(err)
			}
		})
	}
	pins.Wait()
	if pinned := h.listed("is:pinned"); len(pinned) != small.Sessions {
		t.Errorf("%d of %d pins survived", len(pinned), small.Sessions)
	}
	h.dropIndex()
	must(t, os.RemoveAll(h.Store.Dir))
	if kept := h.listed(synth.CommonWord); len(kept) != small.Sessions {
		t.Errorf("%d of %d pinned sessions outlived their transcripts", len(kept), small.Sessions)
	}
}

func TestAKillLeavesTheStateWhole(t *testing.T) {
	h := newHome(t, small)
	random := rand.New(rand.NewPCG(1, 1))
	h.run("pin", synth.ID(1))
	window := h.timeOf("pin", synth.ID(2))
	for kills, tries := 0, 0; kills < 100; tries++ {
		if tries == 2000 {
			t.Fatalf("only %d kills found the command still running", kills)
		}
		verb := []string{"pin", "pin", "unpin", "forget"}[random.IntN(4)]
		id := synth.ID(3 + random.IntN(small.Sessions-2))
		if verb == "forget" {
			h.run("keep", id)
		}
		if h.kill(time.Duration(random.Int64N(int64(window))), verb, id) {
			kills++
		}
		h.state()
	}
	if pinned := h.listed("is:pinned"); !slices.Contains(pinned, synth.ID(1)) || !slices.Contains(pinned, synth.ID(2)) {
		t.Errorf("the first two pins are not both among %v", pinned)
	}

	// No copy that a kill cut short may pass for a whole one.
	h.run("keep", "--all")
	for n := 1; n <= small.Sessions; n++ {
		path := h.session(n).Path
		original, err := os.ReadFile(path)
		must(t, err)
		must(t, os.Remove(path))
		h.run("copy", synth.ID(n), "--print")
		if restored, err := os.ReadFile(path); !slices.Equal(restored, original) {
			t.Errorf("session %d came back as %d bytes of %d: %v", n, len(restored), len(original), err)
		}
	}
}
