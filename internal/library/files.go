package library

import (
	"fmt"

	"ccjump/internal/agent"
	"ccjump/internal/session"
)

// FilesOf lists the paths that a session's edit tools touched.
func (v *View) FilesOf(e *Entry) ([]string, error) {
	at, _ := v.position(e.ID)
	return v.index.FilesOf(&v.cards[at])
}

// FileHistory reads what a session's transcript records about the files it changed.
func (e *Entry) FileHistory() (session.FileHistory, error) {
	if e.Relative == "" {
		return session.FileHistory{}, fmt.Errorf("%s has no transcript, so its changes are not known", session.ShortID(e.ID))
	}
	conversation, history, err := agent.OpenWithHistory(e.Store.Agent, e.root(), e.Path)
	if err != nil {
		return history, err
	}
	return history, conversation.Close()
}

func (e *Entry) root() string {
	if e.KeptOnly {
		return e.Store.KeptDir
	}
	return e.Store.Dir
}
