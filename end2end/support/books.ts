// Arranging and checking the books from outside the browser.

import { resolve } from "node:path";
import type { SettleMate } from "./settlemate.ts";

/** The path of one of the exports in docs/samples. */
export function sample(name: string): string {
  return resolve(import.meta.dirname, "../../docs/samples", name);
}

/** A file for a file field. */
export function csv(name: string, text: string): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}

/** An agent with the usual tools, which may take `cents` at once and in a day. Returns its key. */
export async function collector(product: SettleMate, cents: number): Promise<string> {
  const grant = { agentId: "collector", name: "Collector", maxPerTransactionCents: cents, maxDailyCents: cents };
  return (await product.admin<{ agentKey: string }>("POST", "grants", grant)).agentKey;
}

export async function authorise(product: SettleMate, payerId: string, name: string): Promise<void> {
  const account = { accountName: name, bsb: "062-000", accountNumber: "12345678", givenBy: name, method: "written" };
  await product.admin("POST", `payers/${payerId}/authorities`, account);
}

/** A customer who can be debited, with one long-overdue invoice. Returns their id. */
export async function debtor(product: SettleMate, name: string, amountCents: number): Promise<string> {
  const { payerId } = await product.admin<{ payerId: string }>("POST", "payers", { name, email: "a@example.com" });
  await authorise(product, payerId, name);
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

/** Returns its id. */
export async function invoice(product: SettleMate, payerId: string, number: string, cents: number): Promise<string> {
  const raised = { payerId, number, amountCents: cents, dueDate: "2026-02-15", description: "More work" };
  return (await product.admin<{ invoiceId: string }>("POST", "invoices", raised)).invoiceId;
}

export async function customerNamed(product: SettleMate, name: string): Promise<string> {
  const { payers } = await product.admin<{ payers: { payerId: string }[] }>("GET", `payers?search=${name}`);
  if (payers[0] === undefined) throw new Error(`${name} is not a customer`);
  return payers[0].payerId;
}
