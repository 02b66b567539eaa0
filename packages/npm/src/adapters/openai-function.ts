import type { Tool } from "../session.js";

/**
 * Returns a tool as the Responses API takes it. Left to itself the API tries strict mode, which has no optional
 * parameters.
 */
export function asFunction({ name, description, inputSchema }: Tool) {
  return { type: "function" as const, name, description, parameters: inputSchema, strict: false };
}

/** Returns the `tools` of a tool search's output. One that is not deferred is in the request's own list already. */
export function asFound(tools: Tool[]) {
  return tools.filter((tool) => tool.deferred).map((tool) => ({ ...asFunction(tool), defer_loading: true }));
}
