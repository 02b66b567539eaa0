import { type Approve, asText, makeCall, traceContext } from "./call.js";
import type { Remote } from "./child.js";
import type { Functions } from "./functions.js";
import { readResult, type Result } from "./result.js";
import { Verdict } from "./verdict.js";

export type Effect = "read" | "write" | "destructive" | "undeclared";

/** A call's arguments: an object, or the JSON text that the model wrote. */
export type Arguments = unknown;

/** A definition, as a model API takes it. */
export interface Tool {
  /** "server/name", or "" for one of toolcrib's own tools. */
  id: string;
  /** The name for the model, which every API accepts. */
  name: string;
  description?: string;
  inputSchema: { type: "object"; [keyword: string]: unknown };
  /** Whether the tool is safe to run at the same time as others. */
  parallel: boolean;
  /** Whether the provider should hold the tool back until a search finds it. */
  deferred: boolean;
  /** The tool's `_meta`, which only `Session.load` gives. It is not for the model. */
  meta?: Record<string, unknown>;
}

export interface Match {
  id: string;
  name: string;
  score: number;
  summary: string;
  parameters: string;
  domain: string;
  effect: Effect;
  approval: "required" | "none";
  tokens: number;
  parallel: boolean;
  /** Whether the tool is active. A search loads the reads that fit the budget. */
  loaded: boolean;
}

export interface Found {
  /** The matches, best first. */
  results: Match[];
  /** Whether they are likely to do what was asked. With "none" there are no results. */
  fit: "good" | "weak" | "none";
  /** The query's words that no tool mentions. */
  unmatched: string[];
  /** Those of several queries whose fit is not good. */
  unmet: string[];
  /** The domain that was asked for, if the caller has none of that name. */
  unknownDomain?: string;
}

export interface SearchOptions {
  limit?: number;
  domain?: string;
  effect?: Effect;
}

/** What a session has loaded, as plain JSON. It names no caller and grants nothing. */
export interface State {
  version: number;
  loaded: string[];
  first: number;
  recent?: string[];
  suggested?: string[];
  conversation?: string;
}

export interface Status {
  /** The IDs of the active tools. */
  active: string[];
  /** Their cost, which is never more than the budget. */
  tokens: number;
  budget: number;
  state: State;
}

/** The child sends a match as a list, which is quicker to read than an object. */
type WireMatch = [string, string, number, string, string, string, Effect, Match["approval"], number, boolean, boolean];

function readMatch(match: WireMatch): Match {
  const [id, name, score, summary, parameters, domain, effect, approval, tokens, parallel, loaded] = match;
  return { id, name, score, summary, parameters, domain, effect, approval, tokens, parallel, loaded };
}

/** One caller's surface and active tools. */
export class Session {
  /** @internal */
  readonly remote: Remote;

  /** @internal */
  readonly functions: Functions;

  /** @internal */
  constructor(remote: Remote, functions: Functions) {
    this.remote = remote;
    this.functions = functions;
  }

  /** Finds tools, and loads the reads among them. */
  async search(queries: string | readonly string[], options: SearchOptions = {}): Promise<Found> {
    const [query, ...also] = typeof queries === "string" ? [queries] : queries;
    type WireFound = Omit<Found, "results"> & { results: WireMatch[] };
    const found = await this.remote.ask<WireFound>("search", { ...options, query, also });
    return { ...found, results: found.results.map(readMatch) };
  }

  /** Makes a tool active, by its ID or name. That does not allow any call of it. */
  load(tool: string): Promise<Tool> {
    return this.remote.ask("load", { tool });
  }

  /**
   * Checks a call and makes it, on one of the config's servers or with one of the program's functions.
   * A refusal is a result with isError. So is a call that needs a person, unless approve is there to ask one.
   */
  async call(
    tool: string,
    args?: Arguments,
    options: { approve?: Approve; signal?: AbortSignal } = {},
  ): Promise<Result> {
    const { result } = await makeCall(this, tool, args, { approve: options.approve, signal: options.signal });
    return readResult(result!);
  }

  /** Decides a call that the program makes itself, by the tool's ID or name. If that cannot be done, it rejects. */
  async check(tool: string, args?: Arguments): Promise<Verdict> {
    const params = { tool, arguments: asText(args), trace: traceContext() };
    return new Verdict(this.remote, await this.remote.ask("check", params));
  }

  /** Lists the caller's tools for a first prompt: an ID and one line for each. */
  async prompt(): Promise<string> {
    return (await this.remote.ask<string | undefined>("prompt")) ?? "";
  }

  status(): Promise<Status> {
    return this.remote.ask("status");
  }

  /** Returns what `crib.session({ state })` needs to go on with the conversation, in any process. */
  async save(): Promise<State> {
    return (await this.status()).state;
  }

  /** Logs whether the task succeeded, and the tokens that the provider counted, for `toolcrib stats`. */
  async report(succeeded: boolean, { tokens }: { tokens?: number } = {}): Promise<void> {
    await this.remote.ask("report", { succeeded, tokens });
  }

  /** Ends the session now. Otherwise it ends when it is collected. */
  close(): Promise<void> {
    return this.remote.close();
  }
}
