// Package alfred writes the rows of Alfred's Script Filter. Its types use Alfred's own words.
package alfred

import (
	"encoding/json"
	"io"

	"ccjump/internal/action"
	"ccjump/internal/text"
)

// Feedback is a Script Filter's answer.
type Feedback struct {
	Items []Item  `json:"items"`
	Rerun float64 `json:"rerun,omitempty"` // seconds
	// SkipKnowledge keeps our order although rows have a UID, and the selection across reruns.
	SkipKnowledge bool `json:"skipknowledge"`
}

// Item is a row.
type Item struct {
	UID   string `json:"uid,omitempty"`
	Title string `json:"title"`
	Modifier
	Autocomplete string `json:"autocomplete,omitempty"`
	Icon         Icon   `json:"icon"`
	Mods         Mods   `json:"mods,omitzero"`
	Text         Text   `json:"text,omitzero"`
	QuickLookURL string `json:"quicklookurl,omitempty"`
}

// Modifier is what Return does, alone or with keys held. One that has variables inherits none, so each is whole.
type Modifier struct {
	Subtitle  string    `json:"subtitle,omitempty"`
	Arg       string    `json:"arg,omitempty"`
	Valid     bool      `json:"valid"`
	Variables Variables `json:"variables,omitzero"`
}

// Mods are a row's modifiers.
type Mods struct {
	Cmd      Modifier `json:"cmd,omitzero"`
	Alt      Modifier `json:"alt,omitzero"`
	Ctrl     Modifier `json:"ctrl,omitzero"`
	CmdShift Modifier `json:"cmd+shift,omitzero"`
}

// Variables reach `ccjump act` along with the Arg.
type Variables struct {
	Action action.Verb `json:"action"`
}

// Icon is a file in the workflow.
type Icon struct {
	Path string `json:"path"`
}

// Text is for ⌘C and ⌘L.
type Text struct {
	Copy      string `json:"copy,omitempty"`
	LargeType string `json:"largetype,omitempty"`
}

func icon(name string) Icon { return Icon{"icons/" + name + ".png"} }

func does(verb action.Verb, ref, subtitle string) Modifier {
	return Modifier{Subtitle: subtitle, Arg: ref, Valid: true, Variables: Variables{verb}}
}

func offers(choice action.Choice, ref string) Modifier {
	modifier := does(choice.Verb, ref, choice.Title)
	if choice.Refusal != "" {
		modifier.Subtitle, modifier.Valid = choice.Refusal, false
	}
	return modifier
}

// notice is a row that only informs.
func notice(iconName, title, subtitle string) Item {
	return Item{Title: title, Modifier: Modifier{Subtitle: subtitle}, Icon: icon(iconName)}
}

// warning shows an error, whose message says what to do. ⌘L shows all of a long one.
func warning(title string, err error) Item {
	message := text.Flatten(err.Error())
	item := notice("warning", title, message)
	item.Text = Text{Copy: message, LargeType: message}
	return item
}

// Failure is the answer when there can be no other.
func Failure(err error) Feedback {
	return Feedback{Items: []Item{warning("Cannot search", err)}, SkipKnowledge: true}
}

// Send writes the feedback for Alfred to read.
func (f Feedback) Send(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(f)
}
