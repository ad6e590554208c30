package cli

import (
	"context"
	"fmt"
	"runtime"

	"ccjump/internal/doctor"
	"ccjump/internal/text"
)

type doctorCmd struct {
	Terminal bool `help:"Open a tab, find it by its tty and focus it. The report holds no private text."`

	Probe string `hidden:""`
}

func (doctorCmd) Help() string { return example("ccjump doctor", "ccjump doctor --terminal") }

var verdicts = map[doctor.Verdict]cell{doctor.Fine: {"ok", green}, doctor.Note: {"note", yellow}, doctor.Problem: {"problem", red}}

func (c doctorCmd) Run(ctx context.Context, a *app) error {
	if c.Probe != "" {
		a.say("ccjump is checking this terminal. You can close this tab when it is done.")
		return doctor.AnswerProbe(ctx, c.Probe)
	}
	examine := doctor.Examine
	if c.Terminal {
		examine = doctor.ExamineTerminal
	}
	fmt.Fprintf(a.Stdout, "%s on %s/%s\n\n", versionLine(a.Env), a.GOOS, runtime.GOARCH)
	t, problems := a.newTable(), 0
	t.width = 0 // a remedy is never cut short
	for _, finding := range examine(ctx, a.actor) {
		r := row{cells: []cell{verdicts[finding.Verdict], {finding.Subject, bold}, {finding.Detail, plain}}}
		if finding.Remedy != "" {
			r.below = "→ " + finding.Remedy
		}
		t.add(r)
		if finding.Verdict == doctor.Problem {
			problems++
		}
	}
	if err := t.print(); err != nil || problems == 0 {
		return err
	}
	return fmt.Errorf("found %s", text.Count(problems, "problem"))
}
