package qwen

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"ccjump/internal/agent"
)

func TestRunningTakesNeitherTheSecretNorTheFillerName(t *testing.T) {
	dir := t.TempDir()
	const rest = `"sessionId":"` + id + `","cwd":"/p","name":"p-b2","startedAt":5000,"ipcToken":"secret"}`
	write(t, dir, "sessions/7.json", `{"pid":7,"procStart":"00000000-1111-2222-3333-444444444444:831","kind":"tui",`+rest)
	write(t, dir, "sessions/8.json", `{"pid":8,"procStart":null,"kind":"headless",`+rest)
	want := []agent.Instance{
		{PID: 7, StartToken: "831", SessionID: id, Cwd: "/p", StartedAt: time.Unix(5, 0), InTerminal: true},
		{PID: 8, SessionID: id, Cwd: "/p", StartedAt: time.Unix(5, 0)},
	}
	got, _ := Agent{}.Running(dir)
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(agent.Instance{}, "RecordedAt")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestMissingStoreAsksForNoProcessScan(t *testing.T) {
	if instances, recorded := (Agent{}).Running(t.TempDir()); len(instances) > 0 || !recorded {
		t.Errorf("got %v, %t; want none, true", instances, recorded)
	}
}
