//go:build e2e

package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"ccjump/internal/session"
)

func TestHeadlessSessionResumesInATerminal(t *testing.T) {
	m := newMachine(t)
	id := m.headlessSession("plan the harvest", "claude")
	m.paneOpenedBy("resume", id).continues(m.awaitState(id, session.Closed))
}

func TestPinnedSessionOutlivesItsTranscript(t *testing.T) {
	m := newMachine(t)
	id, p := m.startSession("claude")
	p.converse("plan the harvest")
	p.exit()
	row := m.awaitAnswer(id, "plan the harvest", session.Closed)
	m.ccjump("pin", id)

	m.check(os.Remove(row.Path))
	m.check(os.RemoveAll(filepath.Join(m.home, ".cache", "ccjump")))
	m.finds(id, "is:kept", "harvest")
	m.paneOpenedBy("open", id).continues(row)
}

func TestTakeover(t *testing.T) {
	m := newMachine(t)
	id, p := m.startSession("claude")
	thought := make(chan struct{})
	p.send("plan the harvest", call{tool: claudeTools.read, input: object{"file_path": m.file("README.md")}, after: thought})
	m.awaitState(id, session.Working)
	m.refuses("--force", "resume", "--takeover", id)
	close(thought)
	before := m.awaitAnswer(id, "plan the harvest", session.Idle)

	taker := m.paneOpenedBy("resume", "--takeover", id)
	m.await("the first process to be gone", func() bool { return errors.Is(syscall.Kill(before.PID, 0), syscall.ESRCH) })
	taker.continues(before)
	taker.focuses("focus", id)
}

func TestSecondAccountResumesInItsOwnFolder(t *testing.T) {
	m := newMachine(t)
	dir := filepath.Join(m.home, "work account")
	m.setUpClaude(filepath.Join(dir, ".claude.json"), dir)
	m.env = append(m.env, "CCJUMP_ACCOUNTS=work="+dir)
	id := m.headlessSession("plan the harvest", "CLAUDE_CONFIG_DIR="+dir, "claude")
	m.headlessSession("draft the notes", "claude")
	m.finds(id, "account:work")

	m.contains("the reply", m.ccjump("ask", id, m.model.prompt("count the crates")), answerTo("count the crates"))
	row := m.awaitAnswer(id, "count the crates", session.Closed)
	m.contains("the transcript's path", row.Path, dir)
	m.paneOpenedBy("open", id).continues(row)
}
