// Every call the extension makes to the binary, and the JSON it gets back.

import { getPreferenceValues } from "@raycast/api";
import { execFile } from "node:child_process";
import { homedir } from "node:os";

export type State = "waiting" | "working" | "idle" | "closed" | "expired";

/** The keys of `ccjump list --json` that the extension shows. */
export interface Session {
  id: string;
  state: State;
  title?: string;
  project?: string;
  cwd?: string;
  branch?: string;
  account?: string;
  host?: string;
  waiting_for?: string;
  snippet?: string;
  last_prompt?: string;
  last_active_at?: string;
  pinned?: boolean;
}

/** The keys of `ccjump projects --json` that the extension shows. */
export interface Project {
  name: string;
  path: string;
  session_count: number;
  live_count?: number;
  last_active_at?: string;
  latest_session?: string;
}

/** Something `ccjump act` can do. */
export interface Choice {
  title: string;
  verb: string;
  target: string;
}

interface AlfredRow {
  title: string;
  arg?: string;
  valid?: boolean;
  variables?: { action?: string };
}

export async function sessions(query: string, dir?: string): Promise<Session[]> {
  const scope = dir ? ["--dir", dir] : [];
  return JSON.parse(await run("list", "--json", "--no-wait", ...scope, "--", query)) as Session[];
}

export async function projects(query: string): Promise<Project[]> {
  return JSON.parse(await run("projects", "--json", "--no-wait", "--", query)) as Project[];
}

/** Resolves once the index is up to date. */
export function index(): Promise<string> {
  return run("index");
}

/** The end of a conversation, as Markdown. */
export function conversation(id: string): Promise<string> {
  return run("show", "--format", "md", "--last", "12", "--", id);
}

/** What can be done with a session now. These are the rows of Alfred's ⇥ view, so the two cannot drift apart. */
export async function choices(id: string): Promise<Choice[]> {
  const { items } = JSON.parse(await run("alfred", "--", `id:${id} `)) as { items: AlfredRow[] };
  return items.flatMap(({ title, arg, valid = true, variables }) =>
    valid && arg && variables?.action ? [{ title, verb: variables.action, target: arg }] : [],
  );
}

/** The target that stands for a folder. Its slashes tell it from a session's id. */
export function pathTarget(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** Resolves to the line to tell the user, which is empty when there is nothing to say. */
export async function act({ verb, target }: Choice): Promise<string> {
  const message = await run("act", "--", verb, target);
  // Alfred shows only what is printed, so that is where `act` reports a failure too.
  const failure = /^Failed: (.*)/.exec(message);
  if (failure) throw new Error(failure[1]);
  return message;
}

/** Resolves to the reply. */
export function ask(id: string, prompt: string, fork: boolean): Promise<string> {
  return run("ask", ...(fork ? ["--fork"] : []), "--", id, prompt);
}

function run(...args: string[]): Promise<string> {
  const binary = getPreferenceValues<Preferences>().binary || "ccjump";
  // Raycast reads no shell profile, so look where ccjump is usually installed.
  const PATH = `${homedir()}/.local/bin:${process.env.PATH ?? "/usr/bin:/bin"}:/opt/homebrew/bin:/usr/local/bin`;
  return new Promise((resolve, reject) => {
    execFile(binary, args, { env: { ...process.env, PATH }, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (!error) {
        resolve(stdout);
      } else if (error.code === "ENOENT") {
        reject(new Error(`${binary} was not found. Install it, or set its path in the extension's preferences.`));
      } else {
        reject(new Error(stderr.trim() || error.message));
      }
    });
  });
}
