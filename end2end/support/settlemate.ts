// Runs the real program, on a free loopback port and with a data folder of its own.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const BINARY = process.env.SETTLEMATE_BIN ?? resolve(import.meta.dirname, "../../target/debug/settlemate");
const FREE_PORT = ["--addr", "127.0.0.1:0"];
const ADDRESS = /running (?:in \w+ mode )?at (http:\S+?)\/?\s/;

type Settings = Record<string, string>;

function found(output: string, pattern: RegExp): string {
  const text = output.match(pattern)?.[1];
  if (text === undefined) throw new Error(`${pattern} is not in:\n${output}`);
  return text;
}

export class SettleMate {
  readonly folder = mkdtempSync(join(tmpdir(), "settlemate-"));
  /** With no slash at its end. */
  url = "";
  adminKey = "test-admin-key-0123456789";
  /** These three are the demo's. */
  email = "";
  password = "";
  agentKey = "";
  /** Set if there is no owner yet. */
  setupLink = "";
  private readonly children: ChildProcess[] = [];

  /** `settlemate demo`, with flags such as `--no-history`. */
  static async demo(...flags: string[]): Promise<SettleMate> {
    const demo = new SettleMate();
    const output = await demo.start(["demo", ...flags], /Admin key +\S+\s/);
    demo.url = found(output, ADDRESS);
    demo.email = found(output, /E-mail +(\S+)/);
    demo.password = found(output, /Password +(\S+)/);
    demo.agentKey = found(output, /Agent key +(\S+)/);
    demo.adminKey = found(output, /Admin key +(\S+)/);
    return demo;
  }

  /** `settlemate serve` with empty books, on a `settlemate simulator`. Both are given `settings`. */
  static async serve(settings: Settings = {}): Promise<SettleMate> {
    const server = new SettleMate();
    const simulator = await server.launch("simulator", settings);
    const own = { ...settings, SETTLEMATE_SIMULATOR_URL: simulator, ADMIN_KEY: server.adminKey };
    const output = await server.start(["serve"], /setup\?token=\w+\s/, own);
    server.url = found(output, ADDRESS);
    server.setupLink = found(output, /(http\S+setup\?token=\w+)/);
    return server;
  }

  /** Nothing of the developer's own, neither their environment nor their `.env`, reaches the program. */
  private options(settings: Settings = {}): { cwd: string; env: Settings } {
    return { cwd: this.folder, env: { SETTLEMATE_DATA: join(this.folder, "data"), ...settings } };
  }

  private start(command: string[], ready: RegExp, settings?: Settings): Promise<string> {
    const child = spawn(BINARY, [...command, ...FREE_PORT], this.options(settings));
    this.children.unshift(child);
    return new Promise((started, failed) => {
      let output = "";
      const read = (chunk: Buffer): void => {
        output += chunk;
        if (ready.test(output)) started(output);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", failed);
      child.on("exit", () => failed(new Error(`settlemate ${command[0]} stopped:\n${output}`)));
    });
  }

  /** Runs a command such as `import` on the same books, and returns what it printed. */
  run(...command: string[]): string {
    return this.runWith({}, ...command);
  }

  runWith(settings: Settings, ...command: string[]): string {
    return execFileSync(BINARY, command, { ...this.options(settings), encoding: "utf8", stdio: "pipe" });
  }

  /** Starts `simulator` or `serve`, and returns its address. */
  async launch(command: string, settings: Settings): Promise<string> {
    return found(await this.start([command], ADDRESS, settings), ADDRESS);
  }

  async admin<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const headers = { authorization: `Bearer ${this.adminKey}`, "content-type": "application/json" };
    const response = await fetch(`${this.url}/admin/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Reply;
  }

  async stop(): Promise<void> {
    for (const child of this.children) {
      if (child.exitCode === null && child.kill()) await once(child, "exit");
    }
    rmSync(this.folder, { recursive: true, force: true });
  }
}
