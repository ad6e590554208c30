// A home directory with a Claude Code store, in which the agent, the editor and the clipboard are stand-ins.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { index } from "../src/ccjump";

const record = (name: string) => `cat >"$HOME/part" && mv "$HOME/part" "$HOME/${name}"`;

const standIns = {
  pbcopy: record("clipboard"),
  xclip: record("clipboard"),
  editor: `printf %s "$*" | ${record("editor")}`,
  claude: `${record("prompt")}
echo '{"type":"assistant","message":{"role":"assistant","content":[{"type":"text","text":"It is done."}]}}'
echo '{"type":"result","subtype":"success","result":"It is done."}'`,
};

export class Desk {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "ccjump-")));
  private count = 0;

  /** Makes this desk the whole environment of the test. */
  constructor(t: TestContext) {
    const bin = join(this.home, ".local/bin");
    for (const [name, body] of Object.entries(standIns)) write(join(bin, name), `#!/bin/sh\n${body}\n`, 0o755);
    const outer = process.env;
    process.env = {
      HOME: this.home,
      DISPLAY: ":0",
      CCJUMP_PROCESS_SCAN: "off",
      CCJUMP_CLAUDE_COMMAND: join(bin, "claude"),
      CCJUMP_EDITOR: join(bin, "editor"),
    };
    t.after(async () => {
      await index().catch(() => undefined); // outlasts a background indexer
      process.env = outer;
      rmSync(this.home, { recursive: true, maxRetries: 5 });
    });
  }

  /** Writes a session of one exchange, a minute newer than the one before. */
  session(project: string, prompt: string, reply: string): { id: string; cwd: string } {
    this.count++;
    const id = `${String(this.count).repeat(8)}-0000-4000-8000-000000000000`;
    const cwd = join(this.home, "src", project);
    mkdirSync(cwd, { recursive: true });
    const timestamp = new Date(Date.now() + (this.count - 60) * 60_000).toISOString();
    const common = { sessionId: id, cwd, gitBranch: "fix/oauth", timestamp };
    const answer = { role: "assistant", content: [{ type: "text", text: reply }] };
    write(
      join(this.home, ".claude/projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), `${id}.jsonl`),
      [
        { ...common, type: "user", uuid: "u1", parentUuid: null, message: { role: "user", content: prompt } },
        { ...common, type: "assistant", uuid: "a1", parentUuid: "u1", message: answer },
      ]
        .map((entry) => JSON.stringify(entry) + "\n")
        .join(""),
    );
    return { id, cwd };
  }

  /** Records that this very process runs a session and waits for permission. */
  waiting({ id, cwd }: { id: string; cwd: string }): void {
    const live = { pid: process.pid, sessionId: id, cwd, startedAt: Date.now(), kind: "interactive" };
    write(
      join(this.home, ".claude/sessions", `${String(process.pid)}.json`),
      JSON.stringify({ ...live, entrypoint: "claude-vscode", status: "waiting", waitingFor: "permission prompt" }),
    );
  }

  /** Waits for a stand-in to be run, and returns what it got. */
  async received(name: "clipboard" | "editor" | "prompt"): Promise<string> {
    const path = join(this.home, name);
    while (!existsSync(path)) await sleep(10);
    return readFileSync(path, "utf8");
  }
}

function write(path: string, data: string, mode = 0o644): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data, { mode });
}
