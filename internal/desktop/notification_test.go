package desktop

import (
	"testing"

	"github.com/dop251/goja"

	"ccjump/internal/run/runtest"
)

func TestNotifyOnAMac(t *testing.T) {
	d, stub := desktop(t, "darwin")
	call := stub.Expect("osascript", "-l", "JavaScript", "-", runtest.Any)
	must(t, d.Notify(t.Context(), `-e "title"`, "it's\n\\ \x1b[1m日本語"))

	const model = `
		var shown;
		const self = Object.seal({
			includeStandardAdditions: false,
			displayNotification(body, { withTitle }) { shown = [this.includeStandardAdditions, withTitle, body].join("|") },
		});
		const Application = { currentApplication: () => self };
	`
	vm := goja.New()
	must(t, vm.Set("argv", call.Command.Args[3:]))
	shown, err := vm.RunString(model + call.Command.Stdin + "; run(argv); shown")
	must(t, err)
	if want := `true|-e "title"|it's \ 日本語`; shown.String() != want {
		t.Errorf("got %s, want %s", shown, want)
	}
}

func TestNotifyOnLinuxEscapesMarkup(t *testing.T) {
	d, stub := desktop(t, "linux")
	stub.Expect("notify-send", "--app-name=ccjump", "--", "-t", `&lt;b&gt; &amp; \\n`)
	must(t, d.Notify(t.Context(), "-t", `<b> & \n`))
}
