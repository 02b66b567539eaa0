import { type Approve, asText, makeCall, type Run } from "./call.js";
import { readResult, type Reply } from "./result.js";
import type { Arguments, Session, Tool } from "./session.js";

export interface CallOptions {
  /** Makes each allowed call. Without it, calls are made as by `session.call`. */
  run?: Run;
  approve?: Approve;
  /** The most of one result that the model gets at a time. By default it is the route's, or else 25,000. */
  resultTokens?: number;
}

export interface ToolboxOptions extends CallOptions {
  /**
   * In the style "fixed", the default, the list never changes, so prompt caches survive: found tools are called through
   * call_tool. In the style "plain" they are added to the end of the list. "eager" lists every tool, for comparing.
   * The other two are for the adapters.
   */
  style?: "fixed" | "plain" | "eager" | "deferred" | "appended";
  /** With "anthropic" or "openai", the tools that only the other would refuse are offered too. */
  provider?: string;
}

export const SEARCH = "search_tools";

/** Lazy loading for any model: send `tools()` with each request, and pass each tool call to `call`. */
export class Toolbox {
  readonly #options: CallOptions;
  readonly #toolbox: object;
  #listed = { tag: "", tools: [] as Tool[] };

  constructor(
    readonly session: Session,
    options: ToolboxOptions = {},
  ) {
    this.#options = options;
    this.#toolbox = { style: options.style, provider: options.provider, resultTokens: options.resultTokens };
  }

  async tools(): Promise<Tool[]> {
    const known = this.#listed;
    const listed = await this.session.remote.ask<typeof known>("tools", { toolbox: this.#toolbox, known: known.tag });
    this.#listed = listed.tag === known.tag ? known : listed;
    return [...this.#listed.tools];
  }

  /** Answers a search or a load. Any other call is checked, and made if it is allowed. */
  async call(name: string, args: Arguments, approve = this.#options.approve, signal?: AbortSignal): Promise<Reply> {
    const making = { run: this.#options.run, approve, signal, toolbox: this.#toolbox };
    const { reply, result } = await makeCall(this.session, name, args, making);
    return result ? { ...reply!, result: readResult(result) } : reply!;
  }

  /** Says whether a call needs a person, for a framework that must know before it runs the tool. */
  async wouldAsk(name: string, args: Arguments): Promise<boolean> {
    return (await this.session.remote.ask("wouldAsk", { tool: name, arguments: asText(args) })) === true;
  }
}
