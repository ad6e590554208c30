package dialect

// ResumeArgs continue a session.
func ResumeArgs(id string, fork bool) []string {
	if fork {
		return []string{"--resume", id, "--fork-session"}
	}
	return []string{"--resume", id}
}

// StreamArgs continue it with the output that ReadStream reads.
func StreamArgs(id string, fork bool, allowedTools []string) []string {
	args := append(ResumeArgs(id, fork), "--output-format", "stream-json", "--include-partial-messages")
	for _, tool := range allowedTools {
		args = append(args, "--allowed-tools="+tool) // joined, so that a tool's name cannot pass for a flag
	}
	return args
}
