package live

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/patrickmn/go-cache"

	"ccjump/internal/proc"
	"ccjump/internal/proc/proctest"
)

// newCachingMachine has probed the host of a session in tmux once.
func newCachingMachine(t *testing.T) *machine {
	m := newMachine(t)
	m.CacheDir = t.TempDir()
	m.startInTmux()
	m.expectTmuxSurvey()
	m.running()
	return m
}

func (m *machine) probesPath() string { return (&probeCache{dir: m.CacheDir}).path() }

func (m *machine) readProbes() []byte {
	data, err := os.ReadFile(m.probesPath())
	if err != nil {
		m.Fatal(err)
	}
	return data
}

func (m *machine) writeProbes(data []byte) {
	if err := os.WriteFile(m.probesPath(), data, 0o600); err != nil {
		m.Fatal(err)
	}
}

// expireProbesIn takes the speed of the machine out of a test.
func (m *machine) expireProbesIn(d time.Duration) {
	var items map[string]cache.Item
	if err := json.Unmarshal(m.readProbes(), &items); err != nil {
		m.Fatal(err)
	}
	for key, item := range items {
		if item.Expiration == 0 {
			m.Errorf("%s never expires", key)
		}
		items[key] = cache.Item{Object: item.Object, Expiration: time.Now().Add(d).UnixNano()}
	}
	data, _ := json.Marshal(items)
	m.writeProbes(data)
}

func TestAHostIsProbedOnceUntilItExpires(t *testing.T) {
	m := newCachingMachine(t)
	if stored := string(m.readProbes()); strings.Contains(stored, "secret") {
		t.Errorf("the environment was stored: %s", stored)
	}
	m.expireProbesIn(time.Hour)
	m.shows(tab, "tmux in Ghostty /dev/ttys020")

	delete(m.procs, 11) // the client detaches
	m.expireProbesIn(-time.Second)
	m.expectTmuxSurvey()
	m.shows(tab, "tmux /dev/ttys020")
}

func TestAPIDsNextOwnerDoesNotInheritItsHost(t *testing.T) {
	m := newCachingMachine(t)
	m.expireProbesIn(time.Hour)
	m.procs[20] = proctest.Entry{Process: proc.Process{PPID: 10, TTY: "/dev/ttys007", StartToken: "99999"}}
	m.write(20, record(20, "99999", `"status":"idle"`))
	m.shows(tab, "Ghostty /dev/ttys007")
}

func TestABadProbeCacheOnlyCostsAProbe(t *testing.T) {
	m := newCachingMachine(t)
	for _, damaged := range []string{"", "null", "[]", `{"host 20 38106":{"Object":7}}`, `{"host 20 38106":{"Object":"{"}}`} {
		m.writeProbes([]byte(damaged))
		m.expectTmuxSurvey()
		m.shows(tab, "tmux in Ghostty /dev/ttys020")
	}
	m.CacheDir = filepath.Join(m.probesPath(), "not a folder")
	m.expectTmuxSurvey()
	m.shows(tab, "tmux in Ghostty /dev/ttys020")
}

func TestTheScanIsRememberedButADeathIsSeenAtOnce(t *testing.T) {
	m := newMachine(t)
	m.Scan, m.CacheDir = true, t.TempDir()
	m.spawn(20, 1, "/dev/ttys001", "claude")
	m.shows(pid, "20")

	m.expireProbesIn(time.Hour)
	delete(m.procs, 20)
	m.spawn(21, 1, "/dev/ttys002", "claude")
	m.shows(pid)

	m.expireProbesIn(-time.Second)
	m.shows(pid, "21")
}
