// Hands each tool to the clients for Node.js. Usage: node ask.mjs SERVER.mjs TOOLS.jsonl
// It prints a line of JSON for each refusal.
import { readFileSync } from "node:fs";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { StdioClientTransport as Transport2 } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as Transport1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { toStrictJsonSchema } from "openai/lib/transform";

const [server, file] = process.argv.slice(2);
const tools = readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));

async function tryEach(client, attempt) {
  for (const [index, tool] of tools.entries()) {
    try {
      await attempt(index, tool);
    } catch (error) {
      console.log(JSON.stringify({ client, index, reason: String(error.message) }));
    }
  }
}

// A client compiles the output schema when it lists the tool or when it checks a reply, so both are tried.
async function listAndCall(client, index) {
  const listed = (await client.listTools({ cursor: String(index) })).tools;
  if (listed.length === 0) throw new Error("the tool was dropped");
  try {
    await client.callTool({ name: listed[0].name, arguments: {} });
  } catch (error) {
    const schemaCompiled = /does not match the tool's output schema|task/i.test(error.message);
    if (!schemaCompiled) throw error;
  }
}

for (const [name, Client, Transport] of [["typescript-1", Client1, Transport1], ["typescript-2", Client2, Transport2]]) {
  // A client remembers schemas by their $id, so one that has seen an $id is not used again.
  let client;
  await tryEach(name, async (index, tool) => {
    if (!client) {
      client = new Client({ name: "host", version: "1" }, { versionNegotiation: { mode: "legacy" } });
      await client.connect(new Transport({ command: process.execPath, args: [server, file] }));
    }
    try {
      await listAndCall(client, index);
    } finally {
      if (JSON.stringify(tool.outputSchema ?? {}).includes('"$id"')) {
        await client.close();
        client = undefined;
      }
    }
  });
  await client?.close();
}
await tryEach("openai-node", (_, tool) => toStrictJsonSchema(tool.inputSchema));
