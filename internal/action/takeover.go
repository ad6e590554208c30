package action

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"ccjump/internal/library"
	"ccjump/internal/live"
	"ccjump/internal/run"
	"ccjump/internal/session"
	"ccjump/internal/terminal"
)

const (
	// exitPatience allows for the agent's exit hooks.
	exitPatience = 15 * time.Second
	exitPoll     = 20 * time.Millisecond
)

// takeOver ends every process that holds a session, once it is clear that the session can go on elsewhere.
func (a *Actor) takeOver(ctx context.Context, e *library.Entry, how Resumption, nearby []terminal.Host) error {
	if err := mayEnd(e, how.Force); err != nil {
		return err
	}
	if _, err := a.Desk.Choose(a.Library.Settings.Terminal, nearby); err != nil && how.Here == nil {
		return err
	}
	for i := range e.Processes {
		if err := a.end(ctx, &e.Processes[i]); err != nil {
			return err
		}
	}
	e.Processes, e.State = nil, session.Closed
	return nil
}

func mayEnd(e *library.Entry, force bool) error {
	for _, p := range e.Processes {
		switch {
		case !p.Proven:
			return fmt.Errorf("cannot prove that process %d holds %s, so it is left alone; end the session yourself", p.PID, nameOf(e))
		case p.State == session.Working && !force:
			return fmt.Errorf("%s is working; wait for it, or add --force to interrupt it", nameOf(e))
		}
	}
	return nil
}

// end asks a process to exit and waits. It never kills one, which could cut a transcript's last line.
func (a *Actor) end(ctx context.Context, p *live.Process) error {
	monitor := a.Library.Monitor
	if !monitor.Alive(p) {
		return nil
	}
	if err := a.Terminate(p.PID); err != nil && !errors.Is(err, syscall.ESRCH) {
		return fmt.Errorf("cannot end process %d: %w", p.PID, err)
	}
	if !run.Await(ctx, exitPatience, exitPoll, func() bool { return !monitor.Alive(p) }) {
		return fmt.Errorf("process %d has not exited, so the session was not resumed; end it yourself", p.PID)
	}
	return nil
}
