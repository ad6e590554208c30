package keep

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ccjump/internal/agent"
	"ccjump/internal/text"
)

const copiesLock = "kept"

// KeptDir is where the copies from an agent's folder go. They are laid out as that folder is, so
// the same readers serve both. The name leaves out home, which may change with the machine.
func (v Vault) KeptDir(agentName, dir, home string) string {
	return filepath.Join(v.Dir, "kept", agentName, url.PathEscape(text.Tilde(dir, home)))
}

// belongings lists, relative to root, the files of the session whose transcript is there, that one last.
func belongings(a agent.Agent, root, transcript string) []string {
	companions := a.Companions(filepath.Join(root, transcript))
	files := slices.Concat(agent.FilesUnder(filepath.Join(root, a.BackupFolder(agent.ID(transcript)))), companions.Sidecars, companions.Subagents)
	for i, file := range files {
		files[i] = strings.TrimPrefix(file, root+"/")
	}
	return append(files, transcript)
}

func hasCopy(store *agent.Store, transcript string) bool {
	_, err := os.Lstat(filepath.Join(store.KeptDir, transcript))
	return err == nil
}

// places lists where in the kept folders a session's transcript could be.
func places(store *agent.Store, id string) ([]string, error) {
	folders, err := store.Agent.Folders(store.KeptDir)
	var transcripts []string
	for _, folder := range folders {
		transcripts = append(transcripts, agent.TranscriptIn(folder, id))
	}
	return transcripts, err
}

// Follow brings the copy of a session up to date. Its transcript is given relative to the store.
func (v Vault) Follow(store *agent.Store, transcript string) error {
	w, err := v.lock(copiesLock)
	if err != nil {
		return err
	}
	defer w.unlock()
	id := agent.ID(transcript)
	var failures []error
	if !hasCopy(store, transcript) {
		// A sync may have chosen the session before the user forgot it.
		if marks, err := v.Marks(); err != nil || marks.Forgotten.Has(id) {
			return err
		}
		failures = append(failures, followMove(store, transcript))
	}
	for _, file := range belongings(store.Agent, store.Dir, transcript) {
		err := w.mirror(filepath.Join(store.Dir, file), filepath.Join(store.KeptDir, file), v.replacedDir(id))
		if !errors.Is(err, os.ErrNotExist) { // the clean-up may be under way
			failures = append(failures, err)
		}
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("cannot keep a copy of %s: %w", id, err)
	}
	return nil
}

// followMove moves the copy after a transcript that the agent has moved to another folder.
func followMove(store *agent.Store, transcript string) error {
	transcripts, err := places(store, agent.ID(transcript))
	at := slices.IndexFunc(transcripts, func(old string) bool { return hasCopy(store, old) })
	if at < 0 {
		return err
	}
	for _, file := range belongings(store.Agent, store.KeptDir, transcripts[at]) {
		if rest, ok := strings.CutPrefix(file, path.Dir(transcripts[at])+"/"); ok {
			if err := move(filepath.Join(store.KeptDir, file), filepath.Join(store.KeptDir, path.Dir(transcript), rest)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Restore puts a kept session's missing files back in the store. They get the present time, or
// the clean-up would take them again.
func (v Vault) Restore(store *agent.Store, transcript string) error {
	w, err := v.lock(copiesLock)
	if err != nil {
		return err
	}
	defer w.unlock()
	for _, file := range belongings(store.Agent, store.KeptDir, transcript) {
		if err := putBack(filepath.Join(store.KeptDir, file), filepath.Join(store.Dir, file)); err != nil {
			return fmt.Errorf("cannot put back the kept copy of %s: %w", agent.ID(transcript), err)
		}
	}
	return nil
}

// Forget removes every copy of a session, even one that was cut short before its transcript.
func (v Vault) Forget(store *agent.Store, id string) error {
	w, err := v.lock(copiesLock)
	if err != nil {
		return err
	}
	defer w.unlock()
	transcripts, err := places(store, id)
	failures := []error{err, os.RemoveAll(v.replacedDir(id)), os.RemoveAll(filepath.Join(store.KeptDir, store.Agent.BackupFolder(id)))}
	for _, transcript := range transcripts {
		for _, file := range belongings(store.Agent, store.KeptDir, transcript) {
			failures = append(failures, os.RemoveAll(filepath.Join(store.KeptDir, file)))
			// Folders go as they become empty.
			for dir := path.Dir(file); dir != "." && os.Remove(filepath.Join(store.KeptDir, dir)) == nil; {
				dir = path.Dir(dir)
			}
		}
	}
	return errors.Join(failures...)
}

func (v Vault) replacedDir(id string) string { return filepath.Join(v.Dir, "replaced", id) }
