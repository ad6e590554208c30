package cli

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	redrawEvery = 80 * time.Millisecond
	// worthABar is how many bytes take long enough to index that a bar is more than a flicker.
	worthABar = 16 << 20
)

// progressBar shows a sync on a terminal, and nothing anywhere else.
type progressBar struct {
	out io.Writer
	bar *progressbar.ProgressBar
}

func (p *progressBar) show(done, total int64) {
	if p.bar == nil {
		if total < worthABar || columns(p.out) == 0 {
			return
		}
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription("Indexing"),
			progressbar.OptionShowBytes(true), progressbar.OptionSetWidth(24), progressbar.OptionThrottle(redrawEvery))
	}
	_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// spin shows on a terminal that something is awaited, and for how long, until stop is called.
func spin(out io.Writer, description string) (stop func()) {
	if columns(out) == 0 {
		return func() {}
	}
	spinner := progressbar.NewOptions(-1, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(description),
		progressbar.OptionSpinnerType(14), progressbar.OptionSetElapsedTime(true))
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stopping:
				_ = spinner.Clear()
				return
			case <-time.After(redrawEvery):
				_ = spinner.Add(1)
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
