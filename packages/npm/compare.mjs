// Prints what the AI SDK's own toolSearch finds for each query of a set, for packages/python/compare.py.
// It needs the SDK's version 7, installed in a folder of its own: node compare.mjs SDK_FOLDER SET_FOLDER

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [sdkFolder, setFolder] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(createRequire(resolve(sdkFolder, "package.json")).resolve(name)));
const { generateText, jsonSchema, toolSearch } = await load("ai");
const { MockLanguageModelV4 } = await load("ai/test");

const read = (name) => readFileSync(join(setFolder, name), "utf8");
const queries = read("queries.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).query);
const tools = { builtInSearch: toolSearch() };
for (const { name, description, inputSchema } of JSON.parse(read("tools.json")).tools) {
  tools[name] = { description, inputSchema: jsonSchema(inputSchema), deferLoading: true };
}

// The search works only inside a generation, so a mock model asks for every query at once.
const content = queries.map((query, id) => ({
  type: "tool-call",
  toolCallId: `${id}`,
  toolName: "builtInSearch",
  input: JSON.stringify({ query }),
}));
const reply = {
  content,
  finishReason: { unified: "tool-calls" },
  usage: { inputTokens: {}, outputTokens: {} },
  warnings: [],
};
const { toolResults } = await generateText({
  model: new MockLanguageModelV4({ doGenerate: reply }),
  tools,
  prompt: "Search.",
});
console.log(
  JSON.stringify(
    Object.fromEntries(toolResults.map(({ input, output }) => [input.query, output.tools.map(({ name }) => name)])),
  ),
);
