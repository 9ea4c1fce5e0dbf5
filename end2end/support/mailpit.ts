// The Mailpit that scripts/with-mailpit has started.
import { expect } from "@playwright/test";

export interface Letter {
  Subject: string;
  Text: string;
}

export function mailpit(name: "SMTP" | "MAILPIT"): string {
  const address = process.env[`SETTLEMATE_TEST_${name}`];
  if (address === undefined) throw new Error("run this under scripts/with-mailpit");
  return address;
}

async function read<Reply>(path: string): Promise<Reply> {
  return (await (await fetch(`${mailpit("MAILPIT")}/api/v1/${path}`)).json()) as Reply;
}

/** Waits for the one e-mail to this address whose subject has these words. */
export async function letterTo(address: string, subject: string): Promise<Letter> {
  const query = encodeURIComponent(`to:"${address}" subject:"${subject}"`);
  const search = async () => (await read<{ messages: { ID: string }[] }>(`search?query=${query}`)).messages;
  await expect.poll(search).toHaveLength(1);
  return read<Letter>(`message/${(await search())[0]?.ID}`);
}
