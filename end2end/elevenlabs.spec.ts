// Checks the bodies that SettleMate sends to the simulator against ElevenLabs's own SDK. The SDK sends nothing.

import sdk from "@elevenlabs/elevenlabs-js/serialization/index.js";
import { expect, test } from "@playwright/test";
import { SettleMate } from "./support/settlemate.ts";

type Body = Record<string, unknown>;
type Received = { method: string; path: string; body: Body | null };
type Schema = { parseOrThrow(raw: unknown, options: { unrecognizedObjectKeys: "fail" }): unknown };
/** `type` is a field that the SDK's client adds after serialising. */
type Route = { schema: Schema; type?: string };

const convai = sdk.conversationalAi;
const ROUTES: Record<string, Route> = {
  "POST /v1/convai/secrets": { schema: convai.PostWorkspaceSecretRequest, type: "new" },
  "PATCH /v1/convai/secrets/{id}": { schema: convai.PatchWorkspaceSecretRequest, type: "update" },
  "POST /v1/workspace/webhooks": { schema: sdk.BodyCreateWorkspaceWebhookV1WorkspaceWebhooksPost },
  "PATCH /v1/workspace/webhooks/{id}": { schema: sdk.BodyUpdateWorkspaceWebhookV1WorkspaceWebhooksWebhookIdPatch },
  "POST /v1/convai/tools": { schema: sdk.ToolRequestModel },
  "PATCH /v1/convai/tools/{id}": { schema: sdk.ToolRequestModel },
  "POST /v1/convai/agents/create": { schema: convai.BodyCreateAgentV1ConvaiAgentsCreatePost },
  "PATCH /v1/convai/agents/{id}": { schema: convai.UpdateAgentRequest },
  "PATCH /v1/convai/phone-numbers/{id}": { schema: convai.UpdatePhoneNumberRequest },
  "POST /v1/convai/twilio/outbound-call": {
    schema: convai.BodyHandleAnOutboundCallViaTwilioV1ConvaiTwilioOutboundCallPost,
  },
};

function routeOf({ method, path }: Received): string {
  return `${method} ${method === "PATCH" ? path.replace(/[^/]+$/, "{id}") : path}`;
}

function parse(request: Received): void {
  const { schema, type } = ROUTES[routeOf(request)];
  const { type: sentType, ...fields } = request.body ?? {};
  expect(sentType).toBe(type);
  schema.parseOrThrow(fields, { unrecognizedObjectKeys: "fail" });
}

/** Sets the agent up twice, so that both creating and updating are seen, then places a call. */
async function setUpAndCall(server: SettleMate): Promise<Received[]> {
  const clock = { SETTLEMATE_CLOCK: "2027-03-01T02:00:00Z" };
  const simulator = await server.launch("simulator", clock);
  const settings = {
    SETTLEMATE_SIMULATOR_URL: simulator,
    VOICE_SECRET: "test-voice-secret-0123456789abcdef",
    ELEVENLABS_PHONE_NUMBER_ID: "phnum_test",
  };
  // Not for `serve`, which would print it in place of the port that it chose.
  const publicUrl = { SETTLEMATE_PUBLIC_URL: "https://settlemate.invalid/" };
  const setUp = (): string => {
    const output = server.runWith({ ...settings, ...publicUrl }, "voice", "setup", "--transfer-to", "0400000009");
    return output.match(/ELEVENLABS_AGENT_ID=(\S+)/)?.[1] ?? "";
  };
  const agentId = setUp();
  expect(agentId).not.toBe("");
  expect(setUp()).toBe(agentId);

  server.url = await server.launch("serve", {
    ...settings,
    ...clock,
    ADMIN_KEY: server.adminKey,
    ELEVENLABS_AGENT_ID: agentId,
  });
  const { payers } = await server.admin<{ payers: { payerId: string }[] }>("POST", "seed");
  await server.admin("POST", "call", { payerId: payers[0].payerId });
  return (await (await fetch(`${simulator}/simulator/voice/requests`)).json()) as Received[];
}

test("ElevenLabs's SDK accepts every body that we send", async () => {
  const server = new SettleMate();
  const requests = (await setUpAndCall(server).finally(() => server.stop())).filter(({ body }) => body !== null);

  expect(new Set(requests.map(routeOf))).toEqual(new Set(Object.keys(ROUTES)));
  for (const request of requests) {
    expect(() => parse(request), routeOf(request)).not.toThrow();
    expect(() => parse({ ...request, body: { ...request.body, misspelt: true } })).toThrow(/misspelt/);
  }
});

test("a caller is handed over to the business's 1300 number", async () => {
  const server = new SettleMate();
  try {
    const simulator = await server.launch("simulator", {});
    const settings = { SETTLEMATE_SIMULATOR_URL: simulator, VOICE_SECRET: "test-voice-secret-0123456789abcdef" };
    server.url = await server.launch("serve", { ...settings, ADMIN_KEY: server.adminKey });
    await server.admin("PATCH", "settings", { phone: "1300 975 707" });
    server.runWith({ ...settings, SETTLEMATE_PUBLIC_URL: "https://settlemate.invalid/" }, "voice", "setup");

    const requests = await (await fetch(`${simulator}/simulator/voice/requests`)).text();
    expect(requests).toContain('"phone_number":"+611300975707"');
  } finally {
    await server.stop();
  }
});
