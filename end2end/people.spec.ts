import { expect, test, withAndWithoutWasm } from "./support/dashboard.ts";
import type { SettleMate } from "./support/settlemate.ts";

function resetPassword(product: SettleMate): string {
  return product.run("password", "reset", product.email).trim().split(" ").at(-1) ?? "";
}

withAndWithoutWasm(() => {
  test("signs in, changes the password, signs out, and is reset from the command line", async ({ app, product }) => {
    app.expectFailedRequest(401);
    await app.open("/settings?tab=password");
    await app.signIn(product.email, "not the password");
    await expect(app.notice).toContainText("do not match");
    await expect(app.field("E-mail")).toHaveValue(product.email);
    await app.inspect();
    await app.signIn(product.email, product.password);

    await app.arriveAt("Settings");
    await app.card("Change your password").getByLabel("Current password").fill(product.password);
    await app.fill({ "New password": "a brand new password" });
    await app.press("Change password");
    await expect(app.notice).toContainText("Your password is changed");
    await expect(app.field("New password")).toHaveValue("");
    await app.press("Sign out");
    await app.signIn(product.email, "a brand new password");
    await app.arriveAt("Overview");

    const password = resetPassword(product);
    await app.open("/");
    await app.signIn(product.email, password);
    await app.arriveAt("Overview");
  });
});

test("a viewer is invited, sees everything, is offered no changes, and can be removed", async ({
  app,
  page,
  product,
}) => {
  await app.enter("/settings?tab=people");
  await app.fill({ "E-mail": "books@example.com" });
  await app.field("Role").selectOption("viewer");
  await app.press("Send invitation");
  const link = await app.dialog.locator("pre").innerText();
  await app.follow("I have copied it");
  await expect(app.card("People")).toContainText("Invited");
  await app.ready();
  await app.press("Sign out");
  await app.arriveAt("Sign in");

  await app.open(link);
  await app.inspect();
  await app.fill({ "Your name": "Test Viewer", "Choose a password": "only for looking" });
  await app.press("Join");
  await app.arriveAt("Overview");
  await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  await app.goTo("Customers");
  await app.follow("Dazza Fittings");
  await expect(app.figure("Owing")).toHaveText("$570.00");
  await expect(page.getByRole("main").locator("form, a.button")).toHaveCount(0);
  await app.open(`${page.url()}/charge`);
  await expect(app.field("Amount")).toBeDisabled();
  await app.goTo("Audit");
  await expect(app.card("Entries")).toContainText("Test Viewer signed in.");
  await expect(app.card("Entries")).toContainText("Demo owner invited books@example.com as viewer.");

  await app.press("Sign out");
  await app.signIn(product.email, product.password);
  await app.arriveAt("Overview");
  await app.open("/settings?tab=people");
  await app.press("Remove: Test Viewer");
  await app.press("Remove them");
  await expect(app.card("People")).not.toContainText("books@example.com");
});

test("a form sent after the session has ended leads to the sign-in, and back", async ({ app, product }) => {
  app.expectFailedRequest(401);
  await app.enter("/agents");
  const password = resetPassword(product);
  await app.press("Stop all agents");
  await app.signIn(product.email, password);
  await expect(app.card("Demo Voice Agent")).toContainText("Active");
});
