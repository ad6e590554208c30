package library

import (
	"strings"
	"testing"

	"ccjump/internal/synth"
)

func TestSeveralAccountsShareOneList(t *testing.T) {
	f := newFixture(t)
	work := synth.NewStore(f.home + "/.claude-work")
	f.add("personal", f.aged(2*day))
	f.store.Session(synth.Header{ID: synth.ID(8), Start: f.now.Add(-4 * day)}).Prompt("moved").MustWrite()
	work.Session(synth.Header{ID: synth.ID(8), Start: f.now.Add(-4 * day)}).Prompt("moved").After(day).Prompt("on").MustWrite()
	work.Session(synth.Header{ID: synth.ID(9), Start: f.now.Add(-day)}).Prompt("office").MustWrite()
	f.env["CCJUMP_ACCOUNTS"] = "work=~/.claude-work"

	f.lists("", Scope{}, "office", "personal", "moved")
	f.lists("account:work", Scope{}, "office", "moved")
	if e := f.find(synth.ID(8)); e.Account != "work" || e.Store.Dir != work.Dir || !e.Store.Custom || e.LastPrompt != "on" {
		t.Errorf("the session in both accounts is %+v", e)
	}

	delete(f.env, "CCJUMP_ACCOUNTS")
	f.lists("", Scope{}, "personal", "moved")
	f.env["CCJUMP_ACCOUNTS"] = "work=~/.claude-work"
	f.view(Freshness{Instant: true}, func(v *View) {
		if f.shows(v, "office", Scope{}, "office"); v.Behind {
			t.Error("a run without the account undid its index")
		}
	})
}

func TestStore(t *testing.T) {
	f := newFixture(t)
	f.env["CCJUMP_ACCOUNTS"], f.env["CLAUDE_CONFIG_DIR"] = "home=~/.claude,work=~/.claude-work", f.home+"/.claude-work"
	l := f.library()
	for _, c := range []struct{ agent, account, dir string }{
		{"", "", "/.claude-work"}, {"claude", "", "/.claude-work"}, {"", "home", "/.claude"}, {"qwen", "", "/.qwen"},
	} {
		if store, err := l.Store(c.agent, c.account); err != nil || store.Dir != f.home+c.dir || store.Custom != (c.dir == "/.claude-work") {
			t.Errorf("%+v gives %+v, %v", c, store, err)
		}
	}
	if _, err := l.Store("qwen", "work"); err == nil || !strings.HasSuffix(err.Error(), ": claude home, claude work, qwen") {
		t.Errorf("an unknown store gives %v", err)
	}
}
