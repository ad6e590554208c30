package desktop

import (
	"context"
	"encoding/json"
	"strings"

	"ccjump/internal/run"
	"ccjump/internal/text"
)

// notifyScript is constant: the user's text reaches it only as JSON, in its one argument.
const notifyScript = `function run(argv) {
  const { title, body } = JSON.parse(argv[0]);
  const app = Application.currentApplication();
  app.includeStandardAdditions = true;
  app.displayNotification(body, { withTitle: title });
}`

// Notify shows a system notification.
func (d Desktop) Notify(ctx context.Context, title, body string) error {
	title, body = text.Flatten(title), text.Flatten(body)
	if !d.onMac() {
		// notify-send expands backslashes in the body, and the server reads it as markup.
		body = strings.NewReplacer(`\`, `\\`, "&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(body)
		return d.wait(ctx, run.Command{Name: "notify-send", Args: []string{"--app-name=ccjump", "--", title, body}})
	}
	argument, err := json.Marshal(map[string]string{"title": title, "body": body})
	if err != nil {
		return err
	}
	return d.wait(ctx, run.Command{Name: "osascript", Args: []string{"-l", "JavaScript", "-", string(argument)}, Stdin: notifyScript})
}
