//go:build stress

package stress

import (
	"math/rand/v2"
	"testing"
	"time"
)

// Kills come in runs, so that most hit an indexer that is picking up after another.
// Half the runs start from nothing, and half from a whole index whose transcripts have grown.
func TestKillsLeaveTheSameAnswersAsAFreshIndex(t *testing.T) {
	const wanted, perRun = 200, 12
	h := newHome(t, medium)
	random := rand.New(rand.NewPCG(1, 1))
	commands := [][]string{{"index"}, {"index", "--detached"}, {"list"}}
	grow := func(size int) { must(t, addTurn(h.session(1+random.IntN(medium.Sessions)), size)) }

	for run, kills := 0, 0; kills < wanted; run++ {
		if run == wanted {
			t.Fatalf("only %d kills found an indexer still running", kills)
		}
		window := h.timeOf("index", "--rebuild") / 3
		if run%2 == 0 {
			h.dropIndex()
		} else {
			window /= 3
		}
		for range perRun {
			for range 3 {
				grow(20_000)
			}
			if h.kill(time.Duration(random.Int64N(int64(window))), commands[random.IntN(len(commands))]...) {
				kills++
			}
		}
		h.wantRows("")
		h.wantFreshAnswers()
	}
}

func TestAKilledRebuildLeavesTheSameAnswers(t *testing.T) {
	h := newHome(t, small)
	fresh, whole := h.answers(), h.timeOf("index", "--rebuild")
	const moments = 15
	for i := range moments {
		h.kill(whole*time.Duration(i*i)/(moments*moments), "index", "--rebuild") // denser early, where the old index is removed
		wantSameAnswers(t, fresh, h.answers())
	}
}
