// Drives both commands against the binary named by CCJUMP_BINARY.

import { events, preferences, Screen } from "./raycast";

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test, TestContext } from "node:test";
import { ReactElement } from "react";
import Projects from "../src/projects";
import Sessions from "../src/sessions";
import { Desk } from "./desk";

assert.ok(preferences.binary, "set CCJUMP_BINARY, or run `make raycast-check`");

const loginTitle = "Why does login fail?";
const exportTitle = "Add a CSV export";

function setUp(t: TestContext) {
  events.length = 0;
  const desk = new Desk(t);
  const login = desk.session("café's 100% api", loginTitle, "The refresh token expires.");
  desk.session("shop", exportTitle, "Added.");
  return { desk, login };
}

test("typing narrows the list, and is never read as a flag", async (t) => {
  setUp(t);
  const screen = await Screen.of(<Sessions />);
  assert.deepEqual(screen.titles("item"), [exportTitle, loginTitle]);
  await screen.type("token refresh");
  assert.deepEqual(screen.titles("item"), [loginTitle]);
  await screen.type("-login");
  assert.deepEqual(screen.titles("item"), [exportTitle]);
});

test("a waiting session comes first, with its state and host", async (t) => {
  const { desk, login } = setUp(t);
  await desk.waiting(login);
  const [first] = (await Screen.of(<Sessions />)).all("item");
  assert.equal(first?.id, login.id);
  assert.deepEqual(first.accessories, [
    { tag: { value: "waiting", color: "Orange" }, tooltip: "permission prompt" },
    { text: "kitty" },
  ]);
});

test("the selected session shows its conversation", async (t) => {
  const { login } = setUp(t);
  const screen = await Screen.of(<Sessions />);
  await screen.select(login.id);
  await screen.until(() => screen.all("detail")[0]?.markdown !== undefined);
  assert.match(screen.all("detail")[0]?.markdown as string, /login fail[^]*refresh token expires/);
  assert.deepEqual(
    screen.all("label").map(({ text }) => text),
    [login.cwd, "fix/oauth"],
  );
  await screen.choose("Hide Conversation");
  assert.deepEqual(screen.all("detail"), []);
});

test("copying is the second action, and closes Raycast with a message", async (t) => {
  const { desk, login } = setUp(t);
  const screen = await Screen.of(<Sessions />);
  await screen.type("login");
  await screen.select(login.id);
  await screen.call(screen.all("action")[1]?.onAction);
  assert.match(await desk.received("clipboard"), new RegExp(`--resume ${login.id}`));
  assert.match(events.join("\n"), /^close\nhud: Copied/);
});

test("pinning keeps Raycast open, reorders the list and offers to unpin", async (t) => {
  const { login } = setUp(t);
  const screen = await Screen.of(<Sessions />);
  await screen.select(login.id);
  await screen.choose(/^Pin/);
  await screen.until(() => screen.all("action").some(({ icon }) => icon === "PinDisabled"));
  assert.deepEqual(screen.titles("item"), [loginTitle, exportTitle]);
  assert.match(events.join("\n"), /^toast: Pinned/);
});

test("a follow-up reaches the agent, and its reply replaces the form", async (t) => {
  const { desk, login } = setUp(t);
  const list = await Screen.of(<Sessions />);
  await list.select(login.id);
  const form = await Screen.of(list.action("Ask a Follow-Up").target as ReactElement);
  const prompt = '--help me with "$HOME"';
  await form.call(form.action("Send").onSubmit, { prompt, fork: false });
  assert.match(form.all("detail")[0]?.markdown as string, /It is done\./);
  assert.equal(await desk.received("prompt"), prompt);
});

test("a refused follow-up leaves the form open, and a fork is let through", async (t) => {
  const { desk, login } = setUp(t);
  await desk.waiting(login);
  const list = await Screen.of(<Sessions />);
  await list.select(login.id);
  const form = await Screen.of(list.action("Ask a Follow-Up").target as ReactElement);
  await form.call(form.action("Send").onSubmit, { prompt: "Go on", fork: false });
  assert.match(events.join("\n"), /^toast: .*running/);
  await form.call(form.action("Send").onSubmit, { prompt: "Go on", fork: true });
  assert.match(form.all("detail")[0]?.markdown as string, /It is done\./);
});

test("a project opens in the editor and lists its own sessions", async (t) => {
  const { desk, login } = setUp(t);
  const screen = await Screen.of(<Projects />);
  await screen.type("cafe");
  assert.deepEqual(screen.titles("item"), ["café's 100% api"]);
  await screen.choose("Open in Editor");
  assert.equal(await desk.received("editor"), login.cwd);
  const own = await Screen.of(screen.action("Show Sessions").target as ReactElement);
  assert.deepEqual(own.titles("item"), [loginTitle]);
});

test("an action that fails says why in a toast", async (t) => {
  const { login } = setUp(t);
  const screen = await Screen.of(<Projects />);
  await screen.type("cafe");
  rmSync(login.cwd, { recursive: true });
  await screen.choose("Open in Editor");
  assert.match(events.join("\n"), /^close\ntoast: .*does not exist/);
});

test("the binary's complaint replaces the rows until the query is mended", async (t) => {
  setUp(t);
  const screen = await Screen.of(<Sessions />);
  await screen.type("x".repeat(1001));
  assert.deepEqual(screen.titles("item"), []);
  assert.match(screen.all("empty")[0]?.description as string, /1000/);
  await screen.type("login");
  assert.deepEqual(screen.titles("item"), [loginTitle]);
});

test("a missing binary says what to do", async (t) => {
  setUp(t);
  const { binary } = preferences;
  preferences.binary = "/nowhere/ccjump";
  t.after(() => (preferences.binary = binary));
  const screen = await Screen.of(<Sessions />);
  assert.match(screen.all("empty")[0]?.description as string, /\/nowhere\/ccjump was not found.*preferences/);
});
