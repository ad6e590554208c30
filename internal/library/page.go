package library

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"ccjump/internal/agent"
	"ccjump/internal/checkpoint"
	"ccjump/internal/render"
	"ccjump/internal/session"
)

// Extent is how much of a session a page shows.
type Extent struct {
	Full          bool // reach back across compactions
	Files         bool // list the changed files too, which implies Full
	Offset, Limit int
	Last          int // only so many messages, from the end
}

func (e Extent) offset(messages int) int {
	if e.Last > 0 {
		return max(0, messages-e.Last)
	}
	return min(e.Offset, messages)
}

// Show calls write with a session's page, whose messages are read as they are written.
func (l *Library) Show(ctx context.Context, e *Entry, extent Extent, write func(render.Page) error) error {
	page := render.Page{Session: e.Session, Home: l.Settings.Home, Now: l.Now()}
	if e.Relative == "" {
		page.Omitted = extent.offset(len(e.Prompts))
		page.Messages = slices.Values(promptMessages(e.Prompts[page.Omitted:], extent.Limit))
		return write(page)
	}
	var conversation *agent.Conversation
	var err error
	if extent.Files {
		var history session.FileHistory
		conversation, history, err = agent.OpenWithHistory(e.Store.Agent, e.root(), e.Path)
		page.Files = checkpoint.Changes(ctx, history)
	} else {
		conversation, err = agent.OpenConversation(e.Store.Agent, e.Path, extent.Full)
	}
	if err != nil {
		return err
	}
	page.Omitted = extent.offset(conversation.Len())
	page.Messages = conversation.Messages(page.Omitted, extent.Limit)
	return cmp.Or(write(page), conversation.Close())
}

func promptMessages(prompts []string, limit int) []session.Message {
	var messages []session.Message
	for _, prompt := range prompts[:min(len(prompts), cmp.Or(limit, len(prompts)))] {
		recorded, _ := json.Marshal(map[string]string{"role": "user", "content": prompt})
		messages = append(messages, session.Message{Type: "user", Kind: session.Prompt, Text: prompt, Recorded: recorded})
	}
	return messages
}
