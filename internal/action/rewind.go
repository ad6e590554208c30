package action

import (
	"fmt"

	"ccjump/internal/checkpoint"
	"ccjump/internal/library"
	"ccjump/internal/session"
)

// PlanRewind plans to put a session's files back to a checkpoint. It changes nothing.
func (a *Actor) PlanRewind(e *library.Entry, to int) (checkpoint.Plan, error) {
	if err := atRest(e); err != nil {
		return checkpoint.Plan{}, err
	}
	history, err := e.FileHistory()
	if err != nil {
		return checkpoint.Plan{}, err
	}
	return checkpoint.PlanRewind(history, to)
}

// PlanUndo plans to take back a session's latest rewind. It changes nothing.
func (a *Actor) PlanUndo(e *library.Entry) (checkpoint.Plan, error) {
	if err := atRest(e); err != nil {
		return checkpoint.Plan{}, err
	}
	return checkpoint.PlanUndo(a.Library.Vault.UndoDir(e.ID))
}

// Rewind carries out a plan. Give it a fresh entry: the session may have started work while the user read the plan.
func (a *Actor) Rewind(e *library.Entry, plan checkpoint.Plan) ([]checkpoint.Step, error) {
	if err := atRest(e); err != nil {
		return nil, err
	}
	return plan.Apply(a.Library.Vault.UndoDir(e.ID))
}

func atRest(e *library.Entry) error {
	for _, p := range e.Processes {
		if p.State == session.Working {
			return fmt.Errorf("%s is working, and may be writing these files; wait for it or interrupt it", nameOf(e))
		}
	}
	return nil
}
