package cli

import "ccjump/internal/render"

func (e Env) printJSON(value any) error { return render.ValueJSON(e.Stdout, value, "  ") }

// orEmpty makes JSON say [] rather than null.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }
