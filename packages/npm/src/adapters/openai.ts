// For the OpenAI SDK's Responses API: a client-executed tool search, whose output carries the definitions.

import type {
  Response,
  ResponseFunctionToolCall,
  ResponseInputItem,
  ResponseToolSearchCall,
  Tool,
} from "openai/resources/responses/responses";
import { dataUrl, type Reply } from "../result.js";
import type { Session } from "../session.js";
import { type CallOptions, SEARCH, Toolbox } from "../toolbox.js";
import { asFound, asFunction } from "./openai-function.js";

export class OpenAITools {
  readonly #toolbox: Toolbox;

  constructor(session: Session, options: CallOptions = {}) {
    this.#toolbox = new Toolbox(session, { ...options, style: "appended", provider: "openai" });
  }

  /** The `tools` of each request. They stay the same for the whole conversation. */
  async tools(): Promise<Tool[]> {
    return (await this.#toolbox.tools()).map((tool) =>
      tool.name === SEARCH
        ? { type: "tool_search", execution: "client", description: tool.description, parameters: tool.inputSchema }
        : asFunction(tool),
    );
  }

  /**
   * Makes the calls in a response, in order, and returns the items to add after its output. With none, the model is
   * done.
   */
  async answer(response: Response): Promise<ResponseInputItem[]> {
    const items: ResponseInputItem[] = [];
    for (const item of response.output) {
      const isOurSearch = item.type === "tool_search_call" && item.execution === "client";
      if (item.type === "function_call" || isOurSearch) items.push(await this.result(item));
    }
    return items;
  }

  /** Makes one call, for a program that also has tools of its own. */
  async result(call: ResponseFunctionToolCall | ResponseToolSearchCall): Promise<ResponseInputItem> {
    if (call.type === "function_call") {
      const reply = await this.#toolbox.call(call.name, call.arguments);
      return { type: "function_call_output", call_id: call.call_id, output: outputOf(reply) };
    }
    const { tools } = await this.#toolbox.call(SEARCH, call.arguments);
    return { type: "tool_search_output", call_id: call.call_id, execution: "client", tools: asFound(tools) };
  }
}

function outputOf({ text, images }: Reply): ResponseInputItem.FunctionCallOutput["output"] {
  if (images.length === 0) return text;
  const parts = images.map((image) => ({ type: "input_image" as const, image_url: dataUrl(image) }));
  return text ? [{ type: "input_text", text }, ...parts] : parts;
}
