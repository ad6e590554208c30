package main

import (
	"errors"
	"os/exec"
	"time"

	"ccjump/internal/synth"
)

// index measures a full index of the first store.
func (b *bench) index() error {
	s, err := b.indexedSite(1)
	if err != nil {
		return err
	}
	return b.reportIndex("Full index", s, 3)
}

// build indexes the site from nothing.
func (b *bench) build(s *site) error {
	if err := s.dropIndex(); err != nil {
		return err
	}
	used, err := b.usageOf(s, "index")
	if err != nil {
		return err
	}
	s.builds = append(s.builds, used)
	return s.Settle()
}

func (s *site) buildTimes() (times sample) {
	for _, build := range s.builds {
		times = append(times, build.elapsed)
	}
	return times
}

// reportIndex runs rg after each build, until there have been that many.
func (b *bench) reportIndex(name string, s *site, builds int) error {
	var scans sample
	for {
		for range 3 {
			elapsed, err := b.scan(s)
			if err != nil {
				return err
			}
			scans = append(scans, elapsed)
		}
		if len(s.builds) >= builds {
			break
		}
		if err := b.build(s); err != nil {
			return err
		}
	}
	var peak int64
	for _, build := range s.builds {
		peak = max(peak, build.peak)
	}
	cache, err := readTree(s.CacheDir())
	if err != nil {
		return err
	}
	b.report.addRatio(name+" against one `rg -lF`", s.buildTimes().median(), scans.median(), 50)
	b.report.addMemory(name+", peak memory", peak, 250)
	b.report.addShare(name+", size on disk against the store", cache, s.size, 10)
	return nil
}

// scan times rg on a word that no file holds, so that it reads every byte as the index must.
func (b *bench) scan(s *site) (time.Duration, error) {
	elapsed, _, err := timed(s.Program(b.ctx, "rg", "-lF", "--no-ignore", "xylophonist", s.Store.Dir))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return elapsed, nil
	}
	return elapsed, err
}

// show measures the memory that the whole of a 100 MB conversation takes, in each form.
func (b *bench) show() error {
	s, err := b.indexedSite(1)
	if err != nil {
		return err
	}
	for _, form := range []string{"--format=text", "--format=html", "--json"} {
		used, err := b.usageOf(s, "show", synth.ID(1), "--full", "--limit=0", form)
		if err != nil {
			return err
		}
		b.report.addMemory("Peak memory of `show --full "+form+"` on a 100 MB transcript", used.peak, 150)
	}
	return nil
}
