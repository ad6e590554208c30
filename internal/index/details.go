package index

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"ccjump/internal/session"
)

// Details is all that is known of a session from its files.
type Details struct {
	Session  session.Session
	Relative string // the transcript's path in its store
	KeptOnly bool   // the agent has deleted it, and the user's copy was read
	Modified time.Time

	Leaves     session.State // what the transcript's end suggests it is doing
	AfterClear bool
}

// Details returns the rest of what is known of a card's session.
func (x *Index) Details(card *Card) (details Details, err error) {
	var packed string
	if err := x.get(`SELECT details FROM details WHERE key = ?`, []any{card.Key}, &packed); err != nil {
		return details, err
	}
	err = details.unpack(packed)
	return details, damage(err)
}

// fields lists what is stored, in order. Each is written as its length, a colon and its text:
// JSON is too slow to decode for every row of a keystroke.
func (d *Details) fields() []any {
	s := &d.Session
	return []any{
		&d.Relative, &d.KeptOnly, &d.Modified, (*string)(&d.Leaves), &d.AfterClear,
		&s.ID, &s.Path, &s.Title, &s.CustomTitle, &s.FirstPrompt, &s.LastPrompt, &s.LastReply, &s.Recap, &s.Tag,
		&s.Cwd, &s.Branch, &s.Entrypoint, &s.PRURL, &s.CreatedAt, &s.LastActiveAt,
		&s.PromptCount, &s.MessageCount, &s.FileSize, &s.Models,
		&s.Tokens.Input, &s.Tokens.Output, &s.Tokens.CacheRead, &s.Tokens.CacheWrite, &s.USD, &s.Estimated, &s.Unpriced,
	}
}

func (d *Details) pack() string {
	var packed strings.Builder
	for _, field := range d.fields() {
		value := format(field)
		packed.WriteString(strconv.Itoa(len(value)) + ":" + value)
	}
	return packed.String()
}

func (d *Details) unpack(packed string) (err error) {
	for _, field := range d.fields() {
		length, rest, _ := strings.Cut(packed, ":")
		size, sizeErr := strconv.Atoi(length)
		if sizeErr != nil || size < 0 || size > len(rest) {
			return strconv.ErrSyntax
		}
		err, packed = cmp.Or(err, parse(rest[:size], field)), rest[size:]
	}
	return err
}

func format(field any) string {
	switch field := field.(type) {
	case *bool:
		return strconv.FormatBool(*field)
	case *int:
		return strconv.Itoa(*field)
	case *int64:
		return strconv.FormatInt(*field, 10)
	case *float64:
		return strconv.FormatFloat(*field, 'g', -1, 64)
	case *time.Time:
		return field.Format(time.RFC3339Nano)
	case *[]string: // of Canonical text, which has no tabs
		return strings.Join(*field, "\t")
	}
	return *field.(*string)
}

func parse(value string, field any) (err error) {
	switch field := field.(type) {
	case *bool:
		*field, err = strconv.ParseBool(value)
	case *int:
		*field, err = strconv.Atoi(value)
	case *int64:
		*field, err = strconv.ParseInt(value, 10, 64)
	case *float64:
		*field, err = strconv.ParseFloat(value, 64)
	case *time.Time:
		*field, err = time.Parse(time.RFC3339Nano, value)
	case *[]string:
		if value != "" {
			*field = strings.Split(value, "\t")
		}
	case *string:
		*field = value
	}
	return err
}
