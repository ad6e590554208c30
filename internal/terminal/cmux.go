package terminal

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ccjump/internal/run"
)

func cmux() app {
	return app{
		name:      "cmux",
		label:     "cmux",
		bundle:    "cmux.app",
		bundleID:  "com.cmuxterm.app",
		program:   "Resources/bin/cmux",
		processes: []string{"cmux"},
		describe:  describeCmux,
		focus:     Desk.focusCmux,
		launch:    Desk.launchCmux,
	}
}

const (
	cmuxClosed       = "cmux's control socket is closed to other apps: in cmux's settings, set the socket mode to Automation"
	cmuxStartTries   = 25
	cmuxStartSpacing = 200 * time.Millisecond
)

func describeCmux(h *Host, getenv func(string) string) {
	if workspace, surface := getenv("CMUX_WORKSPACE_ID"), getenv("CMUX_SURFACE_ID"); workspace != "" && surface != "" {
		h.Link = "cmux://workspace/" + url.PathEscape(workspace) + "/surface/" + url.PathEscape(surface)
	}
}

func (d Desk) focusCmux(ctx context.Context, h Host, hint Hint) (string, error) {
	tree, err := d.tellCmux(ctx, "tree", "--all", "--json")
	if err != nil && h.Link != "" {
		return "", d.open(ctx, h.Link)
	}
	if err != nil {
		return "", errors.Join(errors.New(cmuxClosed), d.raise(ctx, cmux()))
	}
	tabs, routes := readCmuxTree(tree)
	found, ok := pick(tabs, h.TTY, hint)
	if !ok { // cmux's ttys go stale when it restores a session, so they rule nothing out
		found, ok = pick(tabs, "", hint)
	}
	if !ok {
		return d.raiseInstead(ctx, h, hint)
	}
	for _, step := range routes[found.ID] {
		if _, err := d.tellCmux(ctx, step...); err != nil {
			return "", err
		}
	}
	return "", d.raise(ctx, cmux())
}

// readCmuxTree returns the surfaces, and by id the commands that lead to each.
func readCmuxTree(tree string) (tabs []tab, routes map[string][][]string) {
	routes = map[string][][]string{}
	ref := func(node gjson.Result) string { return node.Get("ref").String() }
	for _, window := range gjson.Get(tree, "windows").Array() {
		for _, workspace := range window.Get("workspaces").Array() {
			for _, surface := range workspace.Get("panes.#.surfaces|@flatten").Array() {
				tabs = append(tabs, tab{ID: ref(surface), TTY: surface.Get("tty").String(), Title: surface.Get("title").String()})
				routes[ref(surface)] = [][]string{
					{"select-workspace", "--workspace", ref(workspace)}, // or focus-panel does nothing
					{"focus-panel", "--panel", ref(surface), "--workspace", ref(workspace)},
					{"focus-window", "--window", ref(window)},
				}
			}
		}
	}
	return tabs, routes
}

func (d Desk) launchCmux(ctx context.Context, l Launch) (string, error) {
	line, err := d.typedInPlace(l.Command)
	if err != nil {
		return "", err
	}
	if err := d.startCmux(ctx); err != nil {
		return "", err
	}
	out, err := d.tellCmux(ctx, slices.Concat([]string{"new-workspace"}, option("--cwd", l.Command.Dir), []string{"--command", line})...)
	if err != nil {
		return "", err
	}
	// It answers "OK workspace:N", and leaves the workspace in the background.
	_, err = d.tellCmux(ctx, "select-workspace", "--workspace", strings.TrimPrefix(strings.TrimSpace(out), "OK "))
	return afterLaunch("", err)
}

// startCmux raises cmux, starting it if need be, and waits for its socket.
func (d Desk) startCmux(ctx context.Context) error {
	if _, err := d.program(cmux()); err != nil {
		return err
	}
	if err := d.raise(ctx, cmux()); err != nil {
		return err
	}
	for range cmuxStartTries {
		_, err := d.tellCmux(ctx, "ping")
		if err == nil {
			return nil
		}
		if strings.Contains(err.Error(), "Access denied") {
			break
		}
		time.Sleep(cmuxStartSpacing)
	}
	return errors.New(cmuxClosed)
}

func (d Desk) tellCmux(ctx context.Context, args ...string) (string, error) {
	return d.control(ctx, cmux(), run.Command{Args: args})
}
