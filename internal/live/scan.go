package live

import (
	"os"
	"path/filepath"

	"ccjump/internal/agent"
)

// scan finds a store's agents in the process table, for versions that keep no record of themselves.
func (m *Monitor) scan(store *agent.Store, probes *probeCache) []agent.Instance {
	if _, err := os.Stat(store.Dir); err != nil {
		return nil
	}
	var instances []agent.Instance
	if probes.get("scan "+store.Dir, &instances) {
		return instances
	}
	for _, process := range m.Desk.Procs.All() {
		if process.TTY == "" { // spares reading the arguments of every daemon
			continue
		}
		details := m.Desk.Procs.Details(process.PID)
		instance, ok := store.Agent.Recognise(details.Args)
		if !ok {
			continue
		}
		dir := details.Getenv(store.Agent.DirVariable())
		if dir == "" && store.Custom && len(details.Env) > 0 || dir != "" && filepath.Clean(dir) != store.Dir {
			continue
		}
		instance.PID, instance.StartToken, instance.Cwd = process.PID, process.StartToken, m.Desk.Procs.Cwd(process.PID)
		instance.StartedAt, instance.RecordedAt = process.Started, process.Started
		instances = append(instances, instance)
	}
	probes.set("scan "+store.Dir, instances)
	return instances
}
