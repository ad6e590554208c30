package cli

import (
	"bufio"
	"fmt"
	"strings"

	"ccjump/internal/text"
)

// confirm asks on the terminal, and takes anything but yes for no.
func (e Env) confirm(question string) bool {
	fmt.Fprint(e.Stderr, text.Clean(question), " [y/N] ")
	answer, err := bufio.NewReader(e.Stdin).ReadString('\n')
	if err != nil { // Ctrl-D leaves the cursor after the question
		fmt.Fprintln(e.Stderr)
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// say tells the user something, on stderr. Messages quote titles and paths, so they are cleaned.
func (e Env) say(message string) {
	if message != "" {
		fmt.Fprintln(e.Stderr, text.Clean(message))
	}
}

func (e Env) warn(problems ...error) {
	for _, problem := range problems {
		for line := range strings.Lines(problem.Error()) {
			e.say("ccjump: " + strings.TrimSpace(line))
		}
	}
}

// tell passes on what a handler returned.
func (e Env) tell(message string, err error) error {
	if err == nil {
		e.say(message)
	}
	return err
}
