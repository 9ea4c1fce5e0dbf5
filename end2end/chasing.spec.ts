import { randomUUID } from "node:crypto";
import { callTool, collectable, debtor } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";
import { letterTo } from "./support/mailpit.ts";

test.describe("on a server that sends mail", () => {
  test.use({ books: "mailed" });

  test("an e-mail from the autopilot leads to a plan that is paid out", async ({ app, page, product }) => {
    const email = `${randomUUID()}@example.com`;
    await product.admin("PATCH", "settings", { name: "Test Plumbing" });
    const { payerId } = await product.admin<{ payerId: string }>("POST", "payers", {
      name: "Test Cafe",
      email,
      state: "NSW",
    });
    await product.admin("POST", "invoices", {
      payerId,
      amountCents: 60_000,
      dueDate: "2027-02-15",
      description: "Drain",
    });
    await product.admin("PATCH", "chasing", { isOn: true });

    const reminder = await letterTo(email, "Your account with Test Plumbing");
    expect(reminder.Text).toContain("$600.00 overdue");
    const link = reminder.Text.match(/http\S+/)?.[0] ?? "";
    const loaded: string[] = [];
    page.on("request", (request) => loaded.push(request.resourceType()));
    await page.goto(link);
    await expect(app.card("Balance")).toContainText("$600.00");
    expect(loaded).toEqual(["document", "stylesheet"]);
    await app.inspect();

    await page.getByLabel("3 weekly payments of $200.00").check();
    await app.press("Review this plan");
    await app.fill({
      "Name on the account": "Test Cafe",
      BSB: "062-000",
      "Account number": "1234 5678",
      "Your full name": "Sam Test",
    });
    await page.getByLabel("I agree").check();
    await app.inspect();
    await app.press("Start the plan");
    await expect(page.getByRole("status")).toContainText("Your plan is set up.");
    await expect(app.card("Coming debits").getByRole("listitem")).toHaveCount(3);
    expect((await letterTo(email, "direct debit request")).Text).toContain("$200.00 on 16 March 2027");

    await product.admin("POST", "clock", { days: 26 });
    expect(await product.admin("GET", "recovered")).toMatchObject({ recoveredCents: 60_000 });
    expect(await product.admin("GET", `payers/${payerId}`)).toMatchObject({ plans: [{ status: "complete" }] });
    expect((await letterTo(email, "receipt")).Text).toContain("We have received $600.00");
    await page.goto(link);
    await expect(app.card("Balance")).toContainText("Nothing to pay");
  });
});

withAndWithoutWasm(() => {
  test("the demo goes from a preview to a card payment", async ({ app, page }) => {
    await app.enter("/");
    await app.goTo("Chasing");
    await app.arriveAt("Autopilot");
    await expect(app.card("It would do this")).toContainText("Reminder by e-mail, from 10:30 am.");
    await app.fill({ "Least amount to chase": "600" });
    await app.press("Save the steps");
    await expect(app.card("It would skip these")).toContainText("less than your minimum of $600.00");
    await app.inspect();
    await app.press("Turn on");
    await app.press("Start chasing");
    await expect(app.notice).toHaveText("The autopilot is on.");
    await app.open("/");
    await app.press("Skip a day");
    await expect(app.notice).toContainText("2 March");

    await app.open("/chasing/messages");
    await page.getByText("Reminder to Shazza Sparks").click();
    await app.inspect();
    await app.follow("Open the link as the customer");
    await app.fill({ "Amount, in dollars": "80" });
    await app.press("Continue to payment");
    await app.press("Pay by card");
    await expect(page.getByText("Your payment of $80.00 has been received.")).toBeVisible();
    await app.open("/audit");
    await expect(page.getByText("Shazza Sparks paid by card: $80.00.")).toBeVisible();
  });

  test("one tap approves a request", async ({ app, product }) => {
    const payerId = await debtor(product, "Test Cafe", 300_000);
    await app.enter("/agents/demo-agent/manage");
    await app.field("When a request is over a limit").selectOption("Decline it, and ask me");
    await app.press("Save");
    await app.arriveAt("Agents");
    const charge = { payerId, amountCents: 300_000, description: "Fit-out" };
    expect(await callTool(product, product.agentKey, "charge_now", charge)).toContain("approvalId");

    await app.open("/");
    await app.follow("Go to approvals");
    await expect(app.card("Requests")).toContainText("asks to debit it now, for “Fit-out”");
    await app.inspect();
    await app.press("Approve: $3,000.00 from Test Cafe");
    await expect(app.notice).toContainText("A direct debit of $3,000.00 is set");
    expect(await collectable(product, payerId)).toBe(0);
  });

  test("a template is previewed, checked and saved", async ({ app, page }) => {
    await app.enter("/chasing/templates");
    const email = page.getByLabel("E-mail", { exact: true });
    await email.fill("G'day {name} & <co>, it is {amount}.");
    if (app.hasScripts) await expect(app.card("Preview")).toContainText("G'day Sam Sample & <co>, it is $570.00.");
    else app.expectFailedRequest(422);
    await app.press("Save");
    await expect(page.getByText("This needs {link}.")).toBeVisible();
    await email.fill(`${await email.inputValue()}\n{link}`);
    await app.press("Save");
    await expect(app.notice).toHaveText("Your wording is saved.");
    await expect(email).toHaveValue("G'day {name} & <co>, it is {amount}.\n{link}");
    await app.inspect();
  });
});

test("a slow double tap on Approve does not reach the row that slides under it", async ({ app, page, product }) => {
  await product.admin("PATCH", "grants/demo-agent", { askOwner: true });
  for (const name of ["First Cafe", "Second Cafe"]) {
    const payerId = await debtor(product, name, 300_000);
    await callTool(product, product.agentKey, "charge_now", { payerId, amountCents: 300_000, description: "Fit-out" });
  }
  await app.enter("/chasing/approvals");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const approve = page.getByRole("button", { name: /^Approve/ });
  await approve.first().click();
  await expect(approve).toHaveCount(1);
  await page.clock.runFor(400);
  await expect(approve).toBeDisabled();
  await page.clock.runFor(600);
  await expect(approve).toBeEnabled();
});
