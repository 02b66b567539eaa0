// An MCP server that lists one tool at a time. Usage: node server.mjs TOOLS.jsonl
// The cursor of tools/list is the number of a line, and that line is sent exactly as it is written.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const tools = readFileSync(process.argv[2], "utf8").split("\n");
let listed = 0;

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  let reply = `"error":{"code":-32601,"message":"no such method"}`;
  if (method === "initialize") {
    reply = `"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}`;
  } else if (method === "tools/list") {
    listed = Number(params?.cursor ?? listed);
    reply = `"result":{"tools":[${tools[listed]}]}`;
  } else if (method === "tools/call") {
    reply = `"result":{"content":[],"structuredContent":{"value":"a"}}`;
  }
  console.log(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},${reply}}`);
}
