// Package library joins the index, the running processes and the user's own data into one view
// of all sessions. Every front end reads through it.
package library

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ccjump/internal/agent"
	"ccjump/internal/agent/claude"
	"ccjump/internal/agent/qwen"
	"ccjump/internal/config"
	"ccjump/internal/keep"
	"ccjump/internal/live"
	"ccjump/internal/terminal"
	"ccjump/internal/text"
)

// Library is all of the user's sessions.
type Library struct {
	Settings *config.Settings
	Stores   []*agent.Store
	Main     *agent.Store // where a new session starts unless the user says otherwise
	Vault    keep.Vault
	Monitor  *live.Monitor
	Now      func() time.Time
	// Detach starts a process that calls RunDetached. It is nil in a process that catches up by itself.
	Detach func(sync bool) error
	// Progress, if set, follows every sync that a reader waits for.
	Progress Progress

	programs map[*agent.Store]config.Program
}

// Progress shows how many bytes a sync has read. It is cleared when the sync ends.
type Progress interface {
	Show(done, total int64)
	Clear()
}

// New returns the library that the settings describe.
func New(settings *config.Settings, desk terminal.Desk, now func() time.Time, detach func(sync bool) error) *Library {
	l := &Library{
		Settings: settings, Vault: keep.Vault{Dir: settings.Data}, Now: now, Detach: detach,
		Monitor:  &live.Monitor{Desk: desk, Scan: settings.ProcessScan, CacheDir: settings.Cache},
		programs: map[*agent.Store]config.Program{},
	}
	// Each agent, with its usual folder, the one chosen, and further accounts.
	l.add(claude.Agent{}, settings.Claude, ".claude", settings.ClaudeDir, settings.Accounts...)
	l.add(qwen.Agent{}, settings.Qwen, ".qwen", "")
	return l
}

func (l *Library) add(a agent.Agent, program config.Program, usual, chosen string, accounts ...config.Account) {
	usual = filepath.Join(l.Settings.Home, usual)
	main := config.Account{Dir: cmp.Or(chosen, usual)}
	if !slices.ContainsFunc(accounts, func(account config.Account) bool { return account.Dir == main.Dir }) {
		accounts = slices.Insert(slices.Clone(accounts), 0, main)
	}
	for _, account := range accounts {
		store := &agent.Store{
			Agent: a, Dir: account.Dir, Account: account.Name, Custom: account.Dir != usual,
			KeptDir: l.Vault.KeptDir(a.Name(), account.Dir, l.Settings.Home),
		}
		l.Stores = append(l.Stores, store)
		l.programs[store] = program
		if l.Main == nil && account.Dir == main.Dir {
			l.Main = store
		}
	}
}

// missingStores reports the folders that the user named and that are not there.
func (l *Library) missingStores() (problems []error) {
	for _, store := range l.Stores {
		if !store.Custom {
			continue
		}
		if _, err := os.Stat(store.Dir); agent.Absent(err) {
			problems = append(problems, fmt.Errorf("%s does not exist; correct claude_dir or accounts in the settings", store.Dir))
		}
	}
	return problems
}

// Store finds the store of an agent and account, either of which may be empty.
func (l *Library) Store(agentName, account string) (*agent.Store, error) {
	var known []string
	for _, store := range slices.Concat([]*agent.Store{l.Main}, l.Stores) {
		if name := store.Agent.Name(); cmp.Or(agentName, name) == name && cmp.Or(account, store.Account) == store.Account {
			return store, nil
		}
		known = append(known, text.Join(" ", store.Agent.Name(), store.Account))
	}
	return nil, fmt.Errorf("%q is none of your agents and accounts: %s", text.Join(" ", agentName, account), strings.Join(known[1:], ", "))
}

// Program is how the user starts a store's agent.
func (l *Library) Program(store *agent.Store) config.Program { return l.programs[store] }
