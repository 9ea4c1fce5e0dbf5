// Other people's test tools, which scripts/lib/clients.sh installs.

import { execFile } from "node:child_process";

export function clientsPython(): string {
  const program = process.env.CLIENTS_PYTHON;
  if (program === undefined) throw new Error("CLIENTS_PYTHON is not set. Run this test through scripts/test.");
  return program;
}

/** Does not block, so that this process can go on serving. Gives both streams in `all`. */
export function runTool(
  program: string,
  input: string[],
  cwd: string,
  env: Record<string, string> = {},
): Promise<{ succeeded: boolean; stdout: string; all: string }> {
  return new Promise((done) => {
    execFile(program, input, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      done({ succeeded: error === null, stdout, all: stdout + stderr }),
    );
  });
}
