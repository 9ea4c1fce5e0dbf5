import { callTool, debtor } from "./support/books.ts";
import { type Dashboard, expect, test, withAndWithoutWasm } from "./support/dashboard.ts";

/** Reads the key from its one showing, and moves on to the agent's page. */
async function saveKey(app: Dashboard, agent: string): Promise<string> {
  const snippet = (name: string): Promise<string> =>
    app.dialog.getByRole("figure", { name, exact: true }).locator("pre").innerText();
  const key = await snippet("Key");
  await app.dialog.getByText("Codex", { exact: true }).click();
  expect(await snippet("Run in the terminal that starts Codex")).toContain(key);
  await app.dialog.getByText("Another client").click();
  const { settlemate } = JSON.parse(await snippet("Settings for an MCP client")).mcpServers;
  expect(settlemate).toMatchObject({ url: `${app.product.url}/mcp`, headers: { Authorization: `Bearer ${key}` } });
  expect(app.page.url() + JSON.stringify(await app.page.context().cookies())).not.toContain(key);
  await app.inspect();
  await app.follow("I have saved the key");
  await expect(app.dialog).toBeHidden();
  await app.arriveAt(agent);
  expect(await app.page.content()).not.toContain(key);
  return key;
}

withAndWithoutWasm(() => {
  test("an agent is made from a preset, limited, paused, stopped and given a new key", async ({ app, product }) => {
    const payerId = await debtor(product, "Test Cafe", 500_000);
    await app.enter("/agents");
    await app.follow("Add an agent");
    await app.follow("Read-only");
    await expect(app.field("Take payments")).not.toBeChecked();
    await app.follow("Collections");
    await expect(app.field("Take payments")).toBeChecked();
    await app.fill({ Name: "Night caller", "Most in a day": "800", "Last day": "2027-06-30" });
    await app.press("Add agent");
    const key = await saveKey(app, "Night caller");
    const charge = (amountCents: number): Promise<string> =>
      callTool(product, key, "charge_now", { payerId, amountCents, description: "Old work" });
    expect(await charge(30_000)).toContain("scheduled");
    expect(await charge(60_000)).toContain("exceeds_daily_limit");

    await expect(app.field("Last day")).toHaveValue("2027-06-30");
    await app.field("Take payments").uncheck();
    await app.press("Save");
    const card = app.card("Night caller");
    await expect(card).toContainText("$300.00 of $800.00");
    expect(await charge(100)).toContain("tool_not_allowed");
    await app.inspect();

    const list = (withKey: string = key): Promise<string> => callTool(product, withKey, "list_overdue");
    await card.getByRole("button", { name: "Pause" }).dblclick({ delay: app.hasScripts ? 100 : 0 });
    await expect(card).toContainText("Paused");
    expect(await list()).toContain("grant_inactive");
    await app.press("Resume: Night caller");
    await expect(card).toContainText("Active");
    await app.press("Stop all agents");
    await expect(card).toContainText("Stopped");
    expect(await list(product.agentKey)).toContain("grant_inactive");
    await app.press("Let them work again");
    await expect(card).toContainText("Active");

    await app.follow("Limits and key", card);
    await app.press("Replace key");
    await app.press("Replace the key");
    const newKey = await saveKey(app, "Night caller");
    expect(await list()).toBe("401");
    expect(await list(newKey)).toContain("Test Cafe");
  });
});

test("an agent reaches only the customers chosen for it", async ({ app, page, product }) => {
  await app.enter("/agents/new");
  await app.fill({ Name: "Narrow" });
  await app.field("It can reach").selectOption("chosen");
  await app.press("Add agent");
  const key = await saveKey(app, "Narrow");
  const reached = async (): Promise<string[]> => [
    ...new Set((await callTool(product, key, "list_overdue")).match(/Dazza|Shazza|Bluey/g)),
  ];
  expect(await reached()).toEqual([]);

  await page.getByRole("searchbox").fill("azza");
  await app.press("Search");
  await app.press("Add: Dazza Fittings");
  await expect(app.notice).toContainText("can now reach that customer");
  await expect(app.card("Search results").getByRole("button", { name: "Remove" })).toBeVisible();
  expect(await reached()).toEqual(["Dazza"]);
  await app.inspect();
  await app.press("Remove: Dazza Fittings", app.card("Search results"));
  await expect(app.card("Customers")).toContainText("No one chosen yet");
  expect(await reached()).toEqual([]);

  await app.press("Allow every customer");
  await app.press("Allow everyone");
  await expect(app.card("Customers")).toContainText("It can reach every customer");
  expect(await reached()).toHaveLength(3);
});

test("Stop all agents goes at once, while another form is waiting", async ({ app, page, product }) => {
  await app.enter("/agents");
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  await page.route("**/ui/submit", async (route) => {
    if (!route.request().postData()?.includes("stop_agents")) await released;
    await route.continue();
  });
  await app
    .card("Demo Voice Agent")
    .getByRole("button", { name: /^Pause/ })
    .click();
  await app.press("Stop all agents");
  const settings = () => product.admin<{ settings: { agentsStopped: boolean } }>("GET", "settings");
  await expect.poll(async () => (await settings()).settings.agentsStopped).toBe(true);
  release();
});

async function pressEscapeOften(app: Dashboard): Promise<void> {
  for (let presses = 0; presses < 5; presses++) {
    await app.page.keyboard.press("Escape");
    await expect(app.page.locator("dialog:modal")).toBeVisible();
  }
}

test("Escape closes a question, but not one that is being sent, nor a key", async ({ app, page, product }) => {
  await app.enter("/agents/demo-agent/manage");
  await app.press("Replace key");
  await expect(page.locator("dialog:modal")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog, .scrim")).toHaveCount(0);

  await app.press("Replace key");
  await expect(app.dialog).toBeVisible();
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  await page.route("**/ui/submit", async (route) => {
    await released;
    await route.continue();
  });
  await app.press("Replace the key");
  await pressEscapeOften(app);
  release();

  await expect(app.dialog).toContainText("The key for Demo Voice Agent");
  await pressEscapeOften(app);
  const key = await saveKey(app, "Demo Voice Agent");
  expect(await callTool(product, key, "list_overdue")).toContain("Dazza");
});

test("unsaved typing outlasts a change of preset and a pause, but not leaving the page", async ({ app }) => {
  await app.enter("/agents/new");
  await app.fill({ Name: "Night caller", "Most in a day": "800" });
  await app.field("It can reach").selectOption("chosen");
  await app.field("Take payments").uncheck();
  for (const preset of ["Read-only", "Billing"]) await app.follow(preset);
  await expect(app.field("Most for one debit")).toHaveValue(/^2,?000/);
  await expect(app.field("Take payments")).toBeChecked();
  await expect(app.field("Most in a day")).toHaveValue("800");
  await expect(app.field("It can reach")).toHaveValue("chosen");
  await app.press("Add agent");
  await saveKey(app, "Night caller");

  await app.fill({ "Most in a day": "900" });
  await app.field("Take payments").uncheck();
  await app.press("Pause: Night caller");
  await expect(app.page.getByRole("button", { name: "Resume" })).toBeVisible();
  await expect(app.field("Most in a day")).toHaveValue("900");
  await expect(app.field("Take payments")).not.toBeChecked();
  await app.press("Save");
  await expect(app.card("Night caller")).toContainText("$0.00 of $900.00");

  await app.follow("Limits and key", app.card("Night caller"));
  await app.fill({ Name: "Abandoned" });
  await app.goTo("Agents");
  await app.follow("Limits and key", app.card("Night caller"));
  await expect(app.field("Name")).toHaveValue("Night caller");
});

withAndWithoutWasm(() => {
  test("a search for an agent's customers stays in view", async ({ app, page, product }) => {
    await product.admin("PATCH", "grants/demo-agent", { payerIds: [] });
    await page.setViewportSize({ width: 360, height: 740 });
    await app.enter("/agents/demo-agent/manage");
    await page.getByRole("searchbox").fill("azza");
    await app.press("Search");

    await expect(app.card("Search results")).toBeInViewport();
    await expect(page.getByRole("searchbox")).toBeInViewport();
  });
});

withAndWithoutWasm(() => {
  test("an agent is removed, and another of its name starts afresh", async ({ app, page, product }) => {
    const add = async (): Promise<string> => {
      await app.follow("Add an agent");
      await app.fill({ Name: "Night caller" });
      await app.press("Add agent");
      return saveKey(app, "Night caller");
    };
    await app.enter("/agents");
    const key = await add();
    await product.admin("PATCH", "settings", { callAgentId: "night-caller" });
    await app.press("Remove agent");
    await expect(app.dialog).toContainText("It makes your calls");
    expect(await callTool(product, key, "list_overdue")).toContain("Dazza");
    await app.press("Remove the agent");
    await expect(app.notice).toContainText("Night caller has been removed");
    await app.arriveAt("Agents");
    await expect(app.card("Night caller")).toHaveCount(0);

    await add();
    await expect(page).toHaveURL(/night-caller-2/);
    expect(await callTool(product, key, "list_overdue")).toBe("401");
  });
});
