package live

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/patrickmn/go-cache"
)

// probeLife is how long a probe's result serves: a burst of typing, but not a move to another tab.
const probeLife = 5 * time.Second

// probeCache carries slow results from one keystroke's process to the next. It is read only when
// asked, and any failure just means another probe.
type probeCache struct {
	dir     string
	results *cache.Cache // of JSON text, since gob is slow to start
	changed bool
}

func hostKey(p *Process) string { return "host " + strconv.Itoa(p.PID) + " " + p.StartToken }

func (c *probeCache) path() string { return filepath.Join(c.dir, "probes.json") }

func (c *probeCache) load() *cache.Cache {
	if c.results == nil {
		items := map[string]cache.Item{}
		if c.dir != "" {
			if data, err := os.ReadFile(c.path()); err != nil || json.Unmarshal(data, &items) != nil || items == nil {
				items = map[string]cache.Item{}
			}
		}
		c.results = cache.NewFrom(probeLife, 0, items)
	}
	return c.results
}

func (c *probeCache) get(key string, result any) bool {
	item, _ := c.load().Get(key)
	encoded, ok := item.(string)
	return ok && json.Unmarshal([]byte(encoded), result) == nil
}

func (c *probeCache) set(key string, result any) {
	if encoded, err := json.Marshal(result); err == nil {
		c.load().SetDefault(key, string(encoded))
		c.changed = true
	}
}

func (c *probeCache) save() {
	if !c.changed || c.dir == "" {
		return
	}
	data, _ := json.Marshal(c.results.Items())
	// Renamed without the flush that renameio makes, which would cost more than the probes.
	pending := c.path() + "." + strconv.Itoa(os.Getpid())
	if os.WriteFile(pending, data, 0o600) != nil || os.Rename(pending, c.path()) != nil {
		os.Remove(pending)
	}
}
