// A host on the official TypeScript client. Usage: node host.mjs REVISION PROGRAM ARG...
// It reads a call a line, and writes what came back and what the user was asked.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [revision, command, ...args] = process.argv.slice(2);
const mode = revision >= "2026-07-28" ? { pin: revision } : "legacy";
const client = new Client({ name: "host", version: "1" }, { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode } });

let approve = false;
let asked = "";
client.setRequestHandler("elicitation/create", async (request) => {
  asked += request.params.message;
  return approve ? { action: "accept", content: { approve: true } } : { action: "decline" };
});

await client.connect(new StdioClientTransport({ command, args }));
const { tools } = await client.listTools();
console.log(JSON.stringify({ text: [client.getNegotiatedProtocolVersion(), ...tools.map((tool) => tool.name)].join(" ") }));

for await (const line of createInterface({ input: process.stdin })) {
  const call = JSON.parse(line);
  [approve, asked] = [call.approve, ""];
  const result = await client.callTool({ name: call.tool, arguments: call.arguments });
  console.log(JSON.stringify({ text: result.content[0].text, failed: result.isError === true, structured: result.structuredContent, asked }));
}
await client.close();
