// These run in a copy of examples/shop that has a bundle, with the packed package installed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { tool } from "ai";
import { build, lint, open, tokens, Toolbox, ToolError } from "toolcrib";
import { aiTools } from "toolcrib/ai";
import { z } from "zod";

const clerk = { route: "support", roles: ["clerk"] };
const order = { order_id: "ORD-1" };
const cancel = { ...order, reason: "customer_request" };
const plain = {
  name: "get",
  description: "Get one order.",
  inputSchema: { type: "object", properties: { order_id: { type: "string" } } },
};
const alone = { name: "shop", config: "empty.yaml" };
writeFileSync(alone.config, "{}");

function mcpServer() {
  const server = new McpServer({ name: "shop", version: "1" });
  server.registerTool("get", { description: "Get one order.", inputSchema: { order_id: z.string() } }, () => ({
    content: [],
  }));
  return server;
}

test("a finding in memory has a fix and no place", async () => {
  const found = (await lint([plain], alone)).findings.find(({ rule }) => rule === "missing-annotations");
  assert.deepEqual([found.file, found.line, found.fixes[0].safe, found.fixes[0].edits], ["", 0, false, []]);
});

test("tools in memory", async () => {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await mcpServer().connect(theirs);
  await client.connect(ours);
  const toolSet = { get: tool({ description: "Get one order.", inputSchema: z.object({ order_id: z.string() }) }) };
  for (const tools of [
    [plain],
    plain,
    { tools: [plain] },
    { shop: [plain] },
    mcpServer(),
    mcpServer().server,
    client,
    toolSet,
    { shop: toolSet },
  ]) {
    const { findings } = await lint(tools, alone);
    assert(findings.some(({ rule, server }) => rule === "vague-name" && server === "shop"));
    const { path, digest } = await build(tools, "own.crib", alone);
    const session = await (await open(path, { digest })).session();
    assert.deepEqual(Object.keys((await session.load("shop/get")).inputSchema.properties), ["order_id"]);
  }
});

test("an OpenAPI description or a saved response in memory", async () => {
  const description = { openapi: "3.1.0", info: {}, paths: { "/orders": { get: {} } } };
  for (const given of [description, { shop: description }, { jsonrpc: "2.0", id: 1, result: { tools: [plain] } }]) {
    assert.deepEqual(
      (await tokens(given, alone)).tools.map(({ server }) => server),
      ["shop"],
    );
  }
});

test("an ID of 64 bits is not rounded", async () => {
  const tools = [
    {
      name: "get",
      annotations: { readOnlyHint: true },
      inputSchema: { type: "object", properties: { by: { type: "integer" } } },
    },
  ];
  writeFileSync("bind.yaml", "tools: [{match: shop/get, bind: {by: user}}]");
  const { path } = await build(tools, "bind.crib", { name: "shop", config: "bind.yaml" });
  const session = await (await open(path)).session({ user: "1234567890123456789" });
  const others = { text: 'a "1234567890123456789', small: 1234567890123456, part: 0.1234567890123456 };
  assert.deepEqual((await session.check("shop/get", others)).arguments, { ...others, by: 1234567890123456789n });
  assert.equal(
    (await new Toolbox(session, { run: (_, args) => args }).call("shop/get", {})).text,
    '{"by":"1234567890123456789"}',
  );
});

test("a failed assertion prints the report", async () => {
  assert.throws((await lint([plain], { ...alone, failOn: "warning" })).assertPassed, /warning\[vague-name\]: "get"/);
  assert.throws((await tokens([plain], { ...alone, maxTool: 5 })).assertPassed, /shop\/get/);
  await assert.rejects(lint([], alone), /no tools/);
});

test("a bundle is priced for one caller", async () => {
  const [whole, own] = [
    await tokens("tools.crib"),
    await tokens("tools.crib", { ...clerk, model: "claude-sonnet-4-6" }),
  ];
  assert(own.exact && own.tools.length > 0 && own.tools.length < whole.tools.length);
});

test("a slip in the options is an error, not a weaker check", async () => {
  await assert.rejects(open("tools.crib", { digest: undefined }), { code: "digest_mismatch" });
  await assert.rejects(open("tools.crib", { adit: "audit.jsonl" }), /adit/);
  const crib = await open("tools.crib");
  await assert.rejects(crib.session({ route: "support", role: "clerk" }), /role/);
  await assert.rejects(crib.session({ route: "sales" }), { code: "bad_caller" });
  const asked = await (await crib.session(clerk)).check("orders/order_cancel", cancel);
  await assert.rejects(asked.answer("no"), /approved/);
});

test("many requests at once get their own answers", async () => {
  const session = await (await open("tools.crib")).session(clerk);
  const orders = Array.from({ length: 500 }, (_, number) => ({ order_id: `ORD-${number}` }));
  const verdicts = await Promise.all(orders.map((each) => session.check("orders/order_get", each)));
  assert.deepEqual(
    verdicts.map((verdict) => verdict.arguments),
    orders,
  );
});

test("a saved session offers the same tools", async () => {
  const crib = await open("tools.crib");
  const first = await crib.session({ ...clerk, request: "where is my package" });
  await first.load("orders/order_cancel");
  const resumed = await crib.session({
    ...clerk,
    request: "something else",
    state: JSON.parse(JSON.stringify(await first.save())),
  });
  for (const style of ["plain", "fixed", "deferred", "appended"]) {
    assert.deepEqual(await new Toolbox(resumed, { style }).tools(), await new Toolbox(first, { style }).tools());
  }
  assert.deepEqual(await resumed.status(), await first.status());
});

test("each call's end is logged, and running a tool is no approval", async () => {
  const session = await (await open("tools.crib", { audit: "ends.jsonl" })).session(clerk);
  const failures = [new ToolError("no such order"), new TypeError("bug")];
  const { call_tool: call } = await aiTools(session, { run: () => Promise.reject(failures.shift()) });
  const context = { toolCallId: "1", messages: [] };
  assert.equal((await call.execute({ id: "orders/order_get", arguments: order }, context)).text, "no such order");
  await assert.rejects(call.execute({ id: "orders/order_get", arguments: order }, context), TypeError);
  assert((await call.execute({ id: "orders/order_cancel", arguments: cancel }, context)).isError);
  const records = readFileSync("ends.jsonl", "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    records.filter(({ event }) => event === "call").map(({ outcome }) => outcome),
    ["tool_error", "upstream_error", "declined"],
  );
});

/** The child shares stderr, so this returns only once that has gone too. */
function runAlone(program, env = {}) {
  const opening = `import { open } from "toolcrib"; const session = await (await open("tools.crib")).session(${JSON.stringify(clerk)});`;
  const ended = spawnSync(process.execPath, ["--input-type=module", "-e", opening + program], {
    env: { ...process.env, ...env },
    timeout: 60_000,
  });
  assert.ifError(ended.error);
  return `${ended.stdout}${ended.stderr}`;
}

test("the child keeps no program alive, and dies with it", () => {
  assert.equal(runAlone(`console.log("open")`), "open\n");
  assert.equal(runAlone(`process.kill(process.pid, "SIGKILL")`), "");
});

test("a dead child allows nothing", () => {
  const check = `session.check("orders/order_get", { order_id: "ORD-1" }).catch((error) => console.log(error.code))`;
  const kill = `process.kill(Number(fs.readFileSync("/proc/self/task/" + process.pid + "/children", "utf8")), "SIGKILL")`;
  if (process.platform === "linux") {
    const program = `import fs from "node:fs"; ${kill}; await ${check}; await ${check}; console.log((await open("tools.crib")).digest.length)`;
    assert.equal(runAlone(program), "child_died\nchild_died\n71\n");
  }
  assert.match(runAlone("", { TOOLCRIB_BINARY: "/absent" }), /cannot start toolcrib/);
});

const add = {
  name: "add",
  description: "Add two numbers.",
  inputSchema: z.object({ a: z.number(), b: z.number().default(1) }),
  annotations: { readOnlyHint: true },
  execute: ({ a, b }) => ({ sum: a + b }),
};

test("one bundle of functions, a tool set and a path, and calls of the functions", async () => {
  const chart = { type: "image", data: "cG5n", mimeType: "image/png" };
  const draw = tool({ description: "Draw a chart.", inputSchema: z.object({}), execute: () => ["a chart", chart] });
  const functions = { sums: [add], charts: { draw } };
  await build({ ...functions, desk: "catalog/tickets.json" }, "mixed.crib", { config: alone.config });
  const records = [];
  const crib = await open("mixed.crib", { functions, onRecord: (record) => records.push(record) });
  const session = await crib.session({ conversation: "c-1" });
  assert.match(await session.prompt(), /desk\/ticket_get/);
  assert.deepEqual((await session.call("sums/add", { a: 2 })).structured, { sum: 3 });
  assert.deepEqual([records.at(-1).conversation, records.at(-1).outcome], ["c-1", "ok"]);
  assert.equal((await session.call("charts/draw", {})).outcome, "cannot_ask");
  const reply = await new Toolbox(session, { approve: () => true }).call("charts__draw", {});
  assert.deepEqual([reply.text, reply.images], ["a chart", [chart]]);

  const changed = await open("mixed.crib", {
    functions: { sums: [{ ...add, inputSchema: z.object({ a: z.string() }) }] },
  });
  assert.equal((await (await changed.session()).call("sums/add", { a: 2 })).outcome, "drift");

  const { digest } = await build({ sums: [add] }, "mixed.crib", { config: alone.config });
  await session.status();
  assert.equal(crib.digest, digest);
});

test("the log can be the program's stdout", () => {
  const program = `import { open } from "toolcrib";
    const crib = await open("tools.crib", { audit: "/dev/stdout" });
    console.log((await (await crib.session({ route: "support", roles: ["clerk"] })).search("track a parcel")).fit);`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" });
  assert.match(stdout, /"event":"search"[^]*\ngood\n$/, stderr);
});
