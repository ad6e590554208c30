package index

import (
	"database/sql"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/s2"
)

// chunkSize trades the length of look-ups, which list chunks, against the cost of reading one
// for a snippet and of rewriting the last one when a session grows.
const chunkSize = 8 << 10

// Kind is whose words a chunk holds.
type Kind int

// The kinds of chunk.
const (
	Prompts   Kind = iota
	Replies        // with recaps, commands and paths
	Subagents      // everything from subagents
	kinds
)

// Chunk identifies a piece of a session's text: the source's key, the kind, and a serial number.
type Chunk int64

const serialBits, kindBits = 22, 2

func chunkID(key int64, kind Kind, serial int) Chunk {
	return Chunk((key<<kindBits|int64(kind))<<serialBits | int64(serial))
}

// Key is that of the card whose text this is.
func (c Chunk) Key() int64 { return int64(c) >> (serialBits + kindBits) }

// Kind is whose words these are.
func (c Chunk) Kind() Kind { return Kind(c >> serialBits & (1<<kindBits - 1)) }

// packer fills the chunks of one kind. The same lines give the same chunks however they arrive.
type packer struct {
	serial int    // of the open chunk
	open   []byte // its text
	stored bool   // the index holds an earlier form of it
	grown  bool
	ready  []packed
}

// packed is a chunk as it is stored.
type packed struct {
	serial   int
	replaces bool
	text     []byte
	terms    string
}

// overlap is how much of a long message is repeated across a cut, so that a phrase survives it.
const overlap = 120

func (p *packer) add(message string) {
	line := Canonical(message)
	for len(line) > chunkSize {
		end := cutPoint(line, chunkSize)
		p.addLine(line[:end])
		line = line[cutPoint(line, end-overlap):]
	}
	if line != "" {
		p.addLine(line)
	}
}

// cutPoint is the start of a word, or failing that of a character, at or shortly before at.
func cutPoint(line string, at int) int {
	if space := strings.LastIndexByte(line[at-overlap:at], ' '); space >= 0 {
		return at - overlap + space + 1
	}
	for !utf8.RuneStart(line[at]) {
		at--
	}
	return at
}

func (p *packer) addLine(line string) {
	if len(p.open) > 0 && len(p.open)+len(line) > chunkSize {
		p.flush()
		p.serial, p.open, p.stored = p.serial+1, p.open[:0], false
	}
	p.open, p.grown = append(append(p.open, line...), '\n'), true
}

// flush makes the open chunk ready to store, and leaves it open.
func (p *packer) flush() {
	if p.grown {
		p.ready = append(p.ready, packed{p.serial, p.stored, s2.Encode(nil, p.open), termsOf(string(p.open))})
		p.stored, p.grown = true, false
	}
}

// Text returns a chunk's lines, or "" if there is no such chunk.
func (x *Index) Text(chunk Chunk) (lines string, err error) {
	var compressed sql.RawBytes
	err = x.each(`SELECT text FROM chunks WHERE id = ?`, []any{int64(chunk)}, []any{&compressed}, func() error {
		if size, err := s2.DecodedLen(compressed); err != nil || size > 2*chunkSize {
			return errDamaged
		}
		decoded, err := s2.Decode(x.scratch[:], compressed)
		lines = string(decoded)
		return damage(err)
	})
	return lines, err
}

// Prompts returns a session's prompts, one to a line. It is all that is left of an expired one.
func (x *Index) Prompts(card *Card) (string, error) {
	var prompts strings.Builder
	for chunk := chunkID(card.Key, Prompts, 0); ; chunk++ {
		lines, err := x.Text(chunk)
		if lines == "" {
			return prompts.String(), err
		}
		prompts.WriteString(lines)
	}
}
