// The tools that a program runs itself. It goes by their shape, and imports no framework first.

import type { FlexibleSchema } from "ai";
import { ToolcribError } from "./child.js";
import { isObject, ToolError } from "./result.js";

/** A tool that the program runs itself. A tool set of the Vercel AI SDK will do too. */
export interface FunctionTool {
  name: string;
  description?: string;
  /** A JSON Schema, or a schema that can give one, as those of Zod 4 and ArkType can. */
  inputSchema: object;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
  /** Gets the checked arguments. It may return text, an MCP result or any JSON value. */
  execute(args: never, options: { abortSignal?: AbortSignal }): unknown;
}

/** @internal */
export type Execute = (args: Record<string, unknown>, signal?: AbortSignal) => Promise<unknown>;

/** @internal What runs each function, by its server and then its name. */
export type Functions = Map<string, Map<string, Execute>>;

/** The parts of Standard Schema and Standard JSON Schema that are used here. */
interface StandardSchema {
  validate(value: unknown): Validation | Promise<Validation>;
  jsonSchema?: { input(options: { target: string }): object };
}

interface Validation {
  value?: unknown;
  issues?: readonly { message: string }[];
}

function standardOf(schema: unknown): StandardSchema | undefined {
  return (schema as { "~standard"?: StandardSchema } | undefined)?.["~standard"];
}

/** @internal A tool of the Vercel AI SDK has no name: that is its key in a tool set. */
export function isAiTool(tool: unknown): tool is { description?: string; inputSchema: FlexibleSchema } {
  return isObject(tool) && "inputSchema" in tool && !("name" in tool);
}

/** @internal Returns the definition of one tool of a tool set. */
export async function aiDefinition(name: string, tool: unknown): Promise<object> {
  if (!isAiTool(tool)) {
    throw new ToolcribError(`${name} is not a tool that toolcrib knows; give it a name, description and inputSchema`);
  }
  const { asSchema } = await import("ai");
  return { name, description: tool.description, input_schema: await asSchema(tool.inputSchema).jsonSchema };
}

/** @internal Returns a listed tool with its schema as JSON Schema. */
export function listedDefinition(tool: unknown): unknown {
  if (typeof tool === "function") {
    const advice = "give it as { name, description, inputSchema, execute }";
    throw new ToolcribError(`the function ${tool.name} has no types at run time; ${advice}`);
  }
  const standard = isObject(tool) ? standardOf(tool["inputSchema"]) : undefined;
  if (!isObject(tool) || !standard) return tool;
  if (!standard.jsonSchema) {
    throw new ToolcribError(`the schema of ${String(tool["name"])} cannot give a JSON Schema; give it one instead`);
  }
  return { ...tool, inputSchema: standard.jsonSchema.input({ target: "draft-2020-12" }) };
}

/** @internal Returns what runs each of one server's tools, by name. */
export function executorsOf(tools: object): Map<string, Execute> {
  const named: [string, unknown][] = Array.isArray(tools)
    ? tools.map((tool: FunctionTool) => [tool.name, tool])
    : Object.entries(tools);
  return new Map(named.map(([name, tool]) => [name, executorOf(name, tool)]));
}

function executorOf(name: string, tool: unknown): Execute {
  if (!isObject(tool) || typeof tool["execute"] !== "function") {
    throw new ToolcribError(`toolcrib cannot run ${name}, which has no execute`);
  }
  const execute = tool["execute"];
  return async (args, abortSignal) => {
    // The schema may have defaults, transforms and rules that JSON Schema cannot state.
    const parsed = (await standardOf(tool["inputSchema"])?.validate(args)) ?? { value: args };
    if (parsed.issues) {
      const problems = parsed.issues.map((issue) => issue.message).join("; ");
      throw new ToolError(`The function was not run, because of its arguments: ${problems}`);
    }
    let value: unknown = await execute.call(tool, parsed.value, { abortSignal, toolCallId: "", messages: [] });
    // A tool of the AI SDK may yield its progress, and then its result.
    if (isObject(value) && Symbol.asyncIterator in value) {
      for await (const latest of value as AsyncIterable<unknown>) value = latest;
    }
    return value;
  };
}
