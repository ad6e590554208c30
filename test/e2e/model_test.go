//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"
)

type object = map[string]any

// model stands in for both vendors' APIs. It answers a prompt with that prompt's tool calls, one
// for each request, and then with answerTo(prompt).
type model struct {
	url     string
	replies atomic.Int64

	mu      sync.Mutex
	scripts map[string][]call
	context map[string]string // by prompt: the messages that first came with it
}

// call is a tool call by the model.
type call struct {
	tool  string
	input object
	after <-chan struct{} // if set, the model thinks until this is closed
}

// reply is the model's next message: words, or else a call.
type reply struct {
	id, model, words string
	call
}

func answerTo(prompt string) string { return "Done, as asked: " + prompt }

func newModel(t *testing.T) *model {
	m := &model{scripts: map[string][]call{}, context: map[string]string{}}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/messages", m.handler(streamAnthropic))
	mux.Handle("POST /v1/chat/completions", m.handler(streamOpenAI))
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	m.url = server.URL
	return m
}

// prompt teaches the model a prompt, which must not be part of another, and returns it.
func (m *model) prompt(text string, calls ...call) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts[text] = calls
	return text
}

// sentWith returns the conversation that the agent sent along with a prompt.
func (m *model) sentWith(prompt string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.context[prompt]
}

func (m *model) handler(stream func(io.Writer, reply)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		next := m.replyTo(gjson.GetBytes(body, "messages"))
		next.id, next.model = fmt.Sprint(m.replies.Add(1)), gjson.GetBytes(body, "model").Str
		if next.after != nil {
			select {
			case <-next.after:
			case <-r.Context().Done():
				return
			}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		stream(w, next)
	}
}

// replyTo finds the latest known prompt, and counts the replies since to see how far its script is.
func (m *model) replyTo(messages gjson.Result) reply {
	m.mu.Lock()
	defer m.mu.Unlock()
	step := 0
	for _, message := range slices.Backward(messages.Array()) {
		if message.Get("role").Str == "assistant" {
			step++
			continue
		}
		prompt := m.lastPromptIn(message.Get("content").String())
		if prompt == "" {
			continue
		}
		if m.context[prompt] == "" {
			m.context[prompt] = messages.Raw
		}
		if calls := m.scripts[prompt]; step < len(calls) {
			return reply{call: calls[step]}
		}
		return reply{words: answerTo(prompt)}
	}
	return reply{words: "Nothing to add."}
}

// lastPromptIn allows for agents that merge an unanswered prompt with the next.
func (m *model) lastPromptIn(content string) string {
	last, lastAt := "", -1
	for prompt := range m.scripts {
		if at := strings.LastIndex(content, prompt); at > lastAt {
			last, lastAt = prompt, at
		}
	}
	return last
}

func streamAnthropic(w io.Writer, r reply) {
	send := func(kind string, event object) {
		event["type"] = kind
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(event))
	}
	send("message_start", object{"message": object{
		"id": "msg_" + r.id, "type": "message", "role": "assistant", "model": r.model, "content": []any{},
		"usage": object{"input_tokens": 100, "output_tokens": 1},
	}})
	stopReason := "end_turn"
	if r.tool != "" {
		stopReason = "tool_use"
		send("content_block_start", object{"index": 0, "content_block": object{"type": "tool_use", "id": "toolu_" + r.id, "name": r.tool, "input": object{}}})
		send("content_block_delta", object{"index": 0, "delta": object{"type": "input_json_delta", "partial_json": encode(r.input)}})
	} else {
		send("content_block_start", object{"index": 0, "content_block": object{"type": "text", "text": ""}})
		for word := range strings.SplitAfterSeq(r.words, " ") {
			send("content_block_delta", object{"index": 0, "delta": object{"type": "text_delta", "text": word}})
		}
	}
	send("content_block_stop", object{"index": 0})
	send("message_delta", object{"delta": object{"stop_reason": stopReason}, "usage": object{"output_tokens": 10}})
	send("message_stop", object{})
}

func streamOpenAI(w io.Writer, r reply) {
	send := func(choice object, usage any) {
		choice["index"] = 0
		fmt.Fprintf(w, "data: %s\n\n", encode(object{
			"id": "chat_" + r.id, "object": "chat.completion.chunk", "model": r.model, "choices": []object{choice}, "usage": usage,
		}))
	}
	finishReason := "stop"
	if r.tool != "" {
		finishReason = "tool_calls"
		send(object{"delta": object{"tool_calls": []object{{
			"index": 0, "id": "call_" + r.id, "type": "function", "function": object{"name": r.tool, "arguments": encode(r.input)},
		}}}}, nil)
	} else {
		for word := range strings.SplitAfterSeq(r.words, " ") {
			send(object{"delta": object{"content": word}}, nil)
		}
	}
	send(object{"delta": object{}, "finish_reason": finishReason}, object{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
