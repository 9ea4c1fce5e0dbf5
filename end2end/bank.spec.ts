import { readFileSync } from "node:fs";
import { collectable, csv, debtor } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

const COLUMNS = "When,Who,How much\n";

withAndWithoutWasm(() => {
  test("a statement's columns are chosen, and its credits matched, confirmed and taken back", async ({
    app,
    page,
    product,
  }) => {
    const cafe = await debtor(product, "Tern Cafe", 50_000);
    const dentist = await debtor(product, "Saltmarsh Dental", 75_000);
    const physio = await debtor(product, "Kestrel Physio", 45_000);
    const upload = async (rows: string): Promise<void> => {
      await app.field("Statement").setInputFiles(csv("credit-union.csv", COLUMNS + rows));
      await app.press("Find payments");
    };

    await app.enter("/books/bank");
    await upload("01/03/2027,TERN CAFE,200.00\n01/03/2027,TERN CAFE,100.00\n01/03/2027,TIDELINE GROUP,1200.00\n");
    await app.arriveAt("Which column is which?");
    await page.getByLabel("Date", { exact: true }).selectOption("When");
    await page.getByLabel("Description", { exact: true }).selectOption("Who");
    await page.getByLabel("Amount", { exact: true }).selectOption("How much");
    await app.inspect();
    await app.press("Find payments");
    await expect(app.notice).toContainText("3 new credits, 2 likely");

    await app.press("Confirm all 2 likely");
    await expect(app.dialog).toContainText("$300.00");
    await app.press("Confirm them all");
    await expect(app.notice).toHaveText("2 transfers recorded, for $300.00.");

    await app.follow("Not matched");
    await app.follow("Match");
    await app.arriveAt("Match $1,200.00");
    await page.getByRole("searchbox").fill("saltmarsh, kestrel");
    await app.press("Search");
    await expect(page.getByRole("checkbox", { name: /Tern Cafe/ })).toBeHidden();
    await page.getByRole("checkbox", { name: /Saltmarsh Dental/ }).check();
    await page.getByRole("checkbox", { name: /Kestrel Physio/ }).check();
    await app.inspect();
    await app.press("Record the payment");
    await expect(app.dialog).toContainText("$450.00 of it is recorded for Kestrel Physio.");
    await app.press("Record $1,200.00");
    await expect(app.notice).toContainText("Saltmarsh Dental now owes $0.00");

    await upload("01/03/2027,Reversal TERN CAFE,-200.00\n");
    await expect(app.notice).toContainText("The bank has taken back 1 credit.");
    await app.ready();
    await app.inspect();
    await app.press("Reverse the payment: $200.00 on 1 Mar 2027");
    await expect(app.notice).toHaveText("The entry of $200.00 is reversed.");
    await expect
      .poll(() => Promise.all([cafe, dentist, physio].map((id) => collectable(product, id))))
      .toEqual([40_000, 0, 0]);
  });
});

test("the overview's ageing leads to its invoices and to each customer's debt", async ({ app, page, product }) => {
  await debtor(product, "Tern Cafe", 50_000);
  await app.enter("/");
  await app.follow("Over 90 days");
  await app.arriveAt("Invoices");
  await expect(app.card("Invoices").getByRole("listitem").filter({ hasText: "Tern Cafe" })).toContainText("$500.00");
  await app.inspect();

  await app.follow("Ageing");
  await app.arriveAt("Aged receivables");
  await expect(page.getByRole("row", { name: /Tern Cafe/ })).toContainText("$500.00");
  await app.inspect();
  const download = page.waitForEvent("download");
  await app.follow("Export CSV");
  expect(readFileSync(await (await download).path(), "utf8")).toContain(
    '"Tern Cafe","0.00","0.00","0.00","0.00","500.00"',
  );
  await app.fill({ "As at": "2026-01-01" });
  await app.press("Show");
  await expect(page.getByText("Nothing was owing")).toBeVisible();
});
