import type { Locator, Page } from "@playwright/test";
import { type Dashboard, expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

type Invoice = { number: string; payerId: string; balanceCents: number; amountCents: number; status: string };

async function link(app: Dashboard): Promise<void> {
  await app.enter("/settings?tab=xero");
  await app.follow("Connect to Xero");
  await expect(app.card("Xero")).toContainText("which will not be doubled");
  await app.ready();
  await app.inspect();
  await app.press("Link Xero");
  await app.arriveAt("Xero");
}

async function invoices(app: Dashboard, filter = ""): Promise<Invoice[]> {
  return (await app.product.admin<{ invoices: Invoice[] }>("GET", `invoices?limit=500${filter}`)).invoices;
}

/** Presses a button on one invoice in the simulated Xero. */
async function change(xero: Page, number: string, button: string, dollars?: string): Promise<void> {
  const form: Locator = xero.getByRole("form", { name: number, exact: true });
  if (dollars) await form.getByLabel("Amount").fill(dollars);
  await form.getByRole("button", { name: button }).click();
}

test.describe("the sample business", () => {
  test.use({ books: "sample" });

  test("links in two clicks, and follows what is done in Xero", async ({ app, page, context }) => {
    const before = await invoices(app);
    await link(app);
    await expect(page.getByText("Every customer's balance agrees with Xero.")).toBeVisible();
    await app.inspect();
    const balances = (all: Invoice[]): string[] => all.map((it) => `${it.number} ${it.balanceCents}`).sort();
    expect(balances(await invoices(app))).toEqual(balances(before));

    const opened = context.waitForEvent("page");
    await app.follow("Open the simulated Xero");
    const xero = await opened;
    const untouched = before.filter((it) => it.balanceCents === it.amountCents && it.amountCents > 10_000);
    const [paid, edited, voided] = untouched.filter(
      (it, index) => untouched.findIndex((other) => other.payerId === it.payerId) === index,
    );
    await change(xero, paid.number, "Pay", "60.50");
    await change(xero, edited.number, "Set total", "999");
    await change(xero, voided.number, "Void");

    const now = async (): Promise<unknown[]> => {
      const all = await invoices(app);
      return [paid, edited, voided].map(({ number }) => all.find((it) => it.number === number)?.balanceCents);
    };
    await expect.poll(now).toEqual([paid.balanceCents - 6_050, 99_900, 0]);
    await app.open(`/customers/${paid.payerId}`);
    await expect(app.card("Timeline")).toContainText("changes from Xero");
  });
});

withAndWithoutWasm(() => {
  test("is disconnected after a question", async ({ app }) => {
    await link(app);
    await app.open("/settings?tab=xero");
    await app.press("Disconnect");
    await app.press("Disconnect", app.dialog);
    await expect(app.notice).toContainText("Xero is disconnected.");
    await expect(app.card("Xero")).toContainText("Not linked");
  });
});
