package index

import (
	"context"
	"runtime"
)

const (
	// maxReaders bounds memory, which holds one line for each.
	maxReaders = 4
	// The readers may get this many sources and bytes ahead of the writer, so that they do not idle while it commits.
	aheadSources, aheadBytes = 256, 96 << 20
)

// readers take sources one step further, several at once and in the order given.
type readers struct {
	waiting, stepped chan *source
	stop             context.CancelFunc
	underWay         map[*source]int64 // how many bytes of each had been read before this step
	ahead            int64
}

func startReaders(ctx context.Context, sources int) *readers {
	ctx, stop := context.WithCancel(ctx)
	room := min(sources, aheadSources)
	r := &readers{waiting: make(chan *source, room), stepped: make(chan *source, room), stop: stop, underWay: map[*source]int64{}}
	for range min(sources, runtime.GOMAXPROCS(0), maxReaders) {
		go func() {
			for s := range r.waiting {
				if ctx.Err() == nil {
					s.step()
				}
				r.stepped <- s
			}
		}()
	}
	return r
}

func (r *readers) close() {
	r.stop()
	close(r.waiting)
}

func (r *readers) busy() bool { return len(r.underWay) > 0 }

func (r *readers) haveRoom() bool { return len(r.underWay) < aheadSources && r.ahead < aheadBytes }

func (r *readers) give(s *source) {
	r.underWay[s] = s.bytesRead()
	r.ahead += min(s.unread, stepSize)
	r.waiting <- s
}

// take waits for a source that has had its step, and says how many bytes that read.
func (r *readers) take() (s *source, read int64) {
	s = <-r.stepped
	read = s.bytesRead() - r.underWay[s]
	delete(r.underWay, s)
	r.ahead -= min(s.unread, stepSize)
	return s, read
}
