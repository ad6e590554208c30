package alfred

import (
	"cmp"

	"ccjump/internal/action"
	"ccjump/internal/config"
	"ccjump/internal/library"
	"ccjump/internal/render"
	"ccjump/internal/search"
	"ccjump/internal/session"
	"ccjump/internal/text"
)

func (k *keystroke) sessions(entries []library.Entry) []Item {
	titles, previews := library.DistinctTitles(entries), k.Previews(entries)
	items := make([]Item, len(entries))
	for i := range entries {
		e := &entries[i]
		k.live = k.live || e.State.Live()
		primary := k.actor.Primary(e)
		items[i] = Item{
			UID: e.ID, Title: titles[i], Icon: stateIcon(e), Modifier: does(primary.Verb, e.ID, k.subtitle(e, primary.Detail)),
			Autocomplete: search.FilterQuery("id", e.Ref), QuickLookURL: previews[i],
			Mods: Mods{
				Cmd: offers(action.CopyChoice(e), e.ID), Alt: offers(action.FocusChoice(e), e.ID),
				Ctrl: offers(action.ForkChoice(e), e.ID), CmdShift: offers(action.PinChoice(e), e.ID),
			},
			Text: Text{Copy: k.actor.PassiveLine(e), LargeType: cmp.Or(e.LastReply, e.LastPrompt, e.Title)},
		}
	}
	return items
}

func stateIcon(e *library.Entry) Icon {
	if e.Pinned && e.State == session.Closed {
		return icon("pinned")
	}
	return icon(string(e.State))
}

func (k *keystroke) subtitle(e *library.Entry, offer string) string {
	var state, prompts string
	if e.State != session.Closed {
		state = render.State(e.Session)
	}
	if e.PromptCount > 0 {
		prompts = text.Count(e.PromptCount, "prompt")
	}
	now := k.Now()
	return text.Join(" · ", state, render.Place(&e.Session), render.Badges(&e.Session, now), offer, prompts,
		render.Age(e.LastActiveAt, now), cmp.Or(render.Reason(&e.Session), k.preview(e)))
}

// shortPreview leaves room in a row for the last prompt after the first.
const shortPreview = 40

func (k *keystroke) preview(e *library.Entry) string {
	switch {
	case e.State.Live() && e.LastReply != "":
		return render.Quoted(e.LastReply)
	case k.Settings.Preview == config.FirstPrompt:
		return render.Quoted(e.FirstPrompt)
	case k.Settings.Preview == config.BothPrompts && e.FirstPrompt != e.LastPrompt:
		return render.Quoted(text.Line(e.FirstPrompt, shortPreview)) + " → " + render.Quoted(e.LastPrompt)
	}
	return render.Quoted(e.LastPrompt)
}
