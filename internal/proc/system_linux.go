package proc

import (
	"os"
	"strconv"
	"time"

	"github.com/shirou/gopsutil/v3/process"
	"golang.org/x/sys/unix"
)

// BootTime returns when the machine started, to the second. It moves when the clock is set.
func BootTime() time.Time {
	var uptime unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_BOOTTIME, &uptime); err != nil {
		return time.Time{}
	}
	return time.Now().Add(-time.Duration(uptime.Nano())).Truncate(time.Second)
}

func (system) Get(pid int) (Process, bool) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if err != nil {
		return Process{}, false
	}
	return parseStat(pid, string(stat), BootTime())
}

func (system) Details(pid int) Details {
	p := process.Process{Pid: int32(pid)}
	exe, _ := p.Exe()
	args, _ := p.CmdlineSlice()
	env, _ := p.Environ()
	return Details{Exe: exe, Args: args, Env: env}
}

func (system) Cwd(pid int) string {
	cwd, _ := (&process.Process{Pid: int32(pid)}).Cwd()
	return cwd
}
