import { collectable, debtor } from "./support/books.ts";
import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

withAndWithoutWasm(() => {
  test("Call leads through the identity check to a plan on the timeline", async ({ app, product }) => {
    const id = await debtor(product, "Test Cafe", 60_000);
    await product.admin("PATCH", `payers/${id}`, { mobile: "0400 111 222", state: "WA", postcode: "6000" });
    await app.enter(`/customers/${id}`);
    await expect(app.card("Phone")).toContainText("No agent has been chosen to make calls.");

    await app.goTo("Chasing");
    await app.follow("Calls");
    await app.arriveAt("Calls");
    await app.field("Agent").selectOption("Demo Voice Agent");
    await app.press("Save");
    await expect(app.notice).toHaveText("That is saved.");

    // It is 10 am in Sydney, and so 7 am in Perth.
    await app.open(`/customers/${id}`);
    await expect(app.card("Phone")).toContainText("You can next call on Tuesday 2 March at 10:30 am");
    await app.press("Move the clock on to then");
    await app.press("Call");
    await app.arriveAt("Call to Test Cafe");
    await expect(app.page.getByText("A practice call.")).toBeVisible();

    const transcript = app.card("Transcript");
    const say = (choice: string) => transcript.locator(`form:has([value="${choice}"]) button`).click();
    await say("wrong_answer");
    await expect(transcript).toContainText("that doesn't match our records");
    await expect(transcript).not.toContainText("dollars");
    await say("right_answer");
    await expect(transcript).toContainText("There is six hundred dollars overdue");
    await app.inspect();
    await say("small_plan");
    await expect(transcript).toContainText("Should the plan be for six hundred dollars?");
    await say("plan");
    await expect(transcript).toContainText("three fortnightly payments of two hundred dollars");
    await expect(app.page.getByText("Answered", { exact: true })).toBeVisible();
    await app.inspect();

    await app.follow("Open their account");
    await expect(app.card("Timeline")).toContainText("Demo Voice Agent set up a plan of $600.00 for Test Cafe.");
    await expect(app.card("Timeline")).toContainText("A call with Test Cafe ended.");
    await expect(app.card("Phone")).toContainText("They are keeping to a payment plan.");
    expect(await collectable(product, id)).toBe(0);
    await app.goTo("Chasing");
    await app.follow("Calls");
    await expect(app.card("Recent calls").getByRole("listitem")).toHaveCount(1);
    await app.inspect();
  });
});

test("waiving the identity check asks first", async ({ app, product }) => {
  await app.enter(`/customers/${await debtor(product, "Test Cafe", 60_000)}`);
  await app.press("Waive the check");
  await expect(app.dialog).toContainText("Whoever answers their phone will be told what they owe");
  await app.press("Waive it");
  await expect(app.card("Phone")).toContainText("The agent does not check who answers.");
});
