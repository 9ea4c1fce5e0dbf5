// Arranging and checking the books from outside the browser.

import type { SettleMate } from "./settlemate.ts";

/** A customer who can be debited, with one long-overdue invoice. Returns their id. */
export async function debtor(product: SettleMate, name: string, amountCents: number): Promise<string> {
  const { payerId } = await product.admin<{ payerId: string }>("POST", "payers", { name, email: "a@example.com" });
  const account = { accountName: name, bsb: "062-000", accountNumber: "12345678", givenBy: name, method: "written" };
  await product.admin("POST", `payers/${payerId}/authorities`, account);
  await product.admin("POST", "invoices", { payerId, amountCents, dueDate: "2026-01-15", description: "Old work" });
  return payerId;
}

/** What no payment has claimed. */
export async function collectable(product: SettleMate, payerId: string): Promise<number> {
  return (await product.admin<{ collectableCents: number }>("GET", `payers/${payerId}`)).collectableCents;
}

/** The tool's result or its decline, as text; or the HTTP status if the key is refused. */
export async function callTool(product: SettleMate, key: string, name: string, input: object = {}): Promise<string> {
  const response = await fetch(`${product.url}/mcp`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } }),
  });
  return response.ok ? await response.text() : String(response.status);
}
