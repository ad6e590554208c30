package action

import (
	"context"
	"fmt"
	"slices"

	"ccjump/internal/agent"
	"ccjump/internal/library"
	"ccjump/internal/session"
	"ccjump/internal/shell"
	"ccjump/internal/text"
)

// command starts a store's agent in dir, as the user would.
func (a *Actor) command(store *agent.Store, dir string, args []string) shell.Command {
	program, variable := a.Library.Program(store), store.Agent.DirVariable()
	c := shell.Command{Dir: dir, Program: program.Command, Args: slices.Concat(args, program.Args)}
	switch inherited := a.Desk.Getenv(variable); {
	case store.Custom:
		c.Env = []string{variable + "=" + store.Dir}
	case inherited != "" && inherited != store.Dir:
		// Naming the usual folder is not the same as naming none: the login is kept elsewhere.
		c.Program = "env -u " + variable + " " + c.Program
	}
	return c
}

// resumeCommand is the one source of the command, for the clipboard and for a tab.
func (a *Actor) resumeCommand(e *library.Entry, dir string, fork bool) shell.Command {
	if job := jobOf(e); job != "" && !fork {
		c := a.command(e.Store, dir, nil)
		c.Args = e.Store.Agent.AttachArgs(job) // the job has its options already
		return c
	}
	return a.command(e.Store, dir, e.Store.Agent.ResumeArgs(e.ID, fork))
}

func jobOf(e *library.Entry) string {
	if len(e.Processes) == 0 {
		return ""
	}
	return e.Processes[0].JobID
}

// prepare makes a session ready to resume, and returns where. Only to attach to a job takes no transcript.
func (a *Actor) prepare(e *library.Entry, attach bool) (dir, note string, err error) {
	if err := a.Library.Settings.Err(); err != nil {
		return "", "", err
	}
	switch {
	case e.State == session.Expired:
		return "", "", fmt.Errorf("%s has expired: its transcript was deleted. `ccjump show %s` has its prompts, and `ccjump new %s` starts afresh",
			nameOf(e), e.Ref, a.Desk.Shell.Quote(a.nearestFolder(e.Cwd)))
	case e.Relative == "" && !attach:
		return "", "", fmt.Errorf("%s has no transcript yet", nameOf(e))
	case e.CwdMissing && !e.Store.Agent.ResumesAnywhere():
		return "", "", fmt.Errorf("%s resumes a session only in its own folder, and %s is gone; create it again and retry", e.Agent, a.tilde(e.Cwd))
	}
	if dir, note, err = a.folderFor(e.Cwd); err == nil && e.Kept && !e.State.Live() {
		err = a.Library.Vault.Restore(e.Store, e.Relative)
	}
	if e.KeptOnly {
		note = text.Join(" ", "Put back the kept transcript.", note)
	}
	return dir, note, err
}

// Line makes a session ready to resume, and returns the line that does it.
func (a *Actor) Line(e *library.Entry) (line, note string, err error) {
	dir, note, err := a.prepare(e, jobOf(e) != "")
	if err != nil {
		return "", "", err
	}
	if e.State.Live() && jobOf(e) == "" {
		note = text.Join(" ", note, "The session is running; end it before you resume it elsewhere.")
	}
	return a.Desk.Shell.Line(a.resumeCommand(e, dir, false)), note, nil
}

// PassiveLine is Line for a launcher's own copy key, which runs nothing. So a transcript that has
// to be put back first is resumed through ccjump.
func (a *Actor) PassiveLine(e *library.Entry) string {
	switch {
	case e.KeptOnly || e.CwdMissing:
		return a.Desk.Shell.Line(shell.Command{Program: a.Desk.Shell.Quote(a.Executable), Args: []string{"resume", "--here", e.ID}})
	case e.State == session.Expired:
		return a.Desk.Shell.Line(a.command(e.Store, e.Cwd, nil))
	}
	return a.Desk.Shell.Line(a.resumeCommand(e, e.Cwd, false))
}

// Copy puts a session's resume command on the clipboard.
func (a *Actor) Copy(ctx context.Context, e *library.Entry) (string, error) {
	line, note, err := a.Line(e)
	if err != nil {
		return "", err
	}
	if err := a.Desktop.Copy(ctx, line); err != nil {
		return "", fmt.Errorf("%w; `ccjump copy --print %s` prints the command", err, e.Ref)
	}
	return text.Join(" ", "Copied the command that resumes "+nameOf(e)+".", note), nil
}
