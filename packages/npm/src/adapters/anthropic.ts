// For the Anthropic SDK: every tool is sent deferred, and a search answers with tool references.

import type {
  Message,
  MessageParam,
  Tool,
  ToolResultBlockParam,
  ToolUseBlock,
} from "@anthropic-ai/sdk/resources/messages";
import type { Reply } from "../result.js";
import type { Session } from "../session.js";
import { type CallOptions, Toolbox } from "../toolbox.js";

export class AnthropicTools {
  readonly #toolbox: Toolbox;

  constructor(session: Session, options: CallOptions = {}) {
    this.#toolbox = new Toolbox(session, { ...options, style: "deferred", provider: "anthropic" });
  }

  /** The `tools` of each request. They stay the same for the whole conversation. */
  async tools(): Promise<Tool[]> {
    return (await this.#toolbox.tools()).map(({ name, description, inputSchema, deferred }) => ({
      name,
      description,
      input_schema: inputSchema,
      ...(deferred && { defer_loading: true }),
    }));
  }

  /** Makes the calls in the model's message, in order, and returns the message to send next. */
  async answer(message: Message): Promise<MessageParam> {
    const content: ToolResultBlockParam[] = [];
    for (const block of message.content) {
      if (block.type === "tool_use") content.push(await this.result(block));
    }
    return { role: "user", content };
  }

  /** Makes one call, for a program that also has tools of its own. */
  async result(call: ToolUseBlock): Promise<ToolResultBlockParam> {
    const reply = await this.#toolbox.call(call.name, call.input);
    return { type: "tool_result", tool_use_id: call.id, content: contentOf(reply), is_error: reply.isError };
  }
}

function contentOf({ text, images, tools, isError }: Reply): ToolResultBlockParam["content"] {
  if (tools.length > 0) return tools.map((tool) => ({ type: "tool_reference", tool_name: tool.name }));
  // The API takes only text in an error.
  if (images.length === 0 || isError) return text;
  const blocks = images.map(({ data, mimeType }) => ({
    type: "image" as const,
    source: { type: "base64" as const, media_type: mimeType, data },
  }));
  return text ? [{ type: "text", text }, ...blocks] : blocks;
}
