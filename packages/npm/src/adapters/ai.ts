// For the Vercel AI SDK: a tool set whose search is the provider's own kind on Anthropic and OpenAI, and works with any
// other model.

import { jsonSchema, type JSONSchema7, type ModelMessage, type Tool as AiTool, type ToolSet } from "ai";
import type { Reply } from "../result.js";
import type { Session, Tool } from "../session.js";
import { type CallOptions, SEARCH, Toolbox } from "../toolbox.js";
import { asFound } from "./openai-function.js";

export interface AiOptions extends CallOptions {
  /** With neither, found tools are called through call_tool. */
  provider?: "anthropic" | "openai";
}

// The SDK runs only tools that the request declares, and OpenAI shows the model each deferred one that is in no
// namespace.
const NAMESPACE = { name: "toolcrib", description: "The tools that a search can load." };

/**
 * Returns the `tools` of a generation. Without `approve`, a call that needs a person becomes the SDK's own approval
 * request.
 */
export async function aiTools(session: Session, options: AiOptions = {}): Promise<ToolSet> {
  const toolbox = new Toolbox(session, { ...options, style: options.provider ? "deferred" : "fixed" });
  const tools: ToolSet = {};
  for (const tool of await toolbox.tools()) {
    const isOpenAISearch = tool.name === SEARCH && options.provider === "openai";
    tools[tool.name] = isOpenAISearch ? await openAISearch(toolbox, tool) : checked(toolbox, tool, options);
  }
  return tools;
}

function checked(toolbox: Toolbox, tool: Tool, { provider, approve }: AiOptions): AiTool<unknown, Reply> {
  return {
    description: tool.description,
    inputSchema: jsonSchema(tool.inputSchema as JSONSchema7),
    strict: provider === "anthropic" ? undefined : false,
    providerOptions: tool.deferred
      ? { anthropic: { deferLoading: true }, openai: { deferLoading: true, namespace: NAMESPACE } }
      : undefined,
    needsApproval: (input) => !approve && toolbox.wouldAsk(tool.name, input),
    execute: async (input, { toolCallId, messages, abortSignal }) => {
      const asked = approve ?? (() => wasApproved(messages, toolCallId));
      const reply = await toolbox.call(tool.name, input, asked, abortSignal);
      // A stream sends a tool's output to the browser as JSON, which is to have neither all of it nor a bigint.
      return Object.defineProperty(reply, "result", { enumerable: false });
    },
    toModelOutput: ({ output }) => modelOutput(output),
  };
}

function modelOutput({ text, images = [], tools, isError }: Reply): ReturnType<NonNullable<AiTool["toModelOutput"]>> {
  if (tools.length > 0) {
    const references = tools.map(({ name }) => ({ anthropic: { type: "tool-reference", toolName: name } }));
    return { type: "content", value: references.map((providerOptions) => ({ type: "custom", providerOptions })) };
  }
  if (isError || images.length === 0) return { type: isError ? "error-text" : "text", value: text };
  const parts = images.map(({ data, mimeType }) => ({ type: "image-data" as const, data, mediaType: mimeType }));
  return { type: "content", value: text ? [{ type: "text", text }, ...parts] : parts };
}

async function openAISearch(toolbox: Toolbox, tool: Tool): Promise<AiTool> {
  const { openai } = await import("@ai-sdk/openai");
  const search = openai.tools.toolSearch({
    execution: "client",
    description: tool.description,
    parameters: tool.inputSchema,
  });
  const execute = async (input: { arguments?: unknown }) => {
    const { tools } = await toolbox.call(SEARCH, input.arguments);
    const found = asFound(tools);
    return { tools: found.length > 0 ? [{ type: "namespace", ...NAMESPACE, tools: found }] : [] };
  };
  return { ...search, execute } as AiTool;
}

/** That the SDK runs a tool does not show that anybody was asked: the check may have come to need it since. */
function wasApproved(messages: ModelMessage[], toolCallId: string): boolean {
  const parts = messages.flatMap((message) => (typeof message.content === "string" ? [] : [...message.content]));
  const request = parts.findLast((part) => part.type === "tool-approval-request" && part.toolCallId === toolCallId);
  if (request?.type !== "tool-approval-request") return false;
  return parts.some(
    (part) => part.type === "tool-approval-response" && part.approvalId === request.approvalId && part.approved,
  );
}
