import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type AuditRecord, Child, type Listener, Remote } from "./child.js";
import { executorsOf, type Functions, type FunctionTool } from "./functions.js";
import { Session, type State } from "./session.js";
import { manifestOf } from "./sources.js";

export type Path = string | URL;

export interface OpenOptions {
  /** Refuses any other bundle. An empty digest matches none. */
  digest?: string;
  /** A toolcrib.yaml, which says how to reach the servers. None is looked for. */
  config?: Path;
  /** The program's own tools by server, as `build` took them: a list, or a tool set of the Vercel AI SDK. */
  functions?: Record<string, readonly FunctionTool[] | Record<string, object>>;
  /** The seconds for reaching a server, and again for a call. By default 60. */
  timeout?: number;
  /** Gets each audit record. */
  onRecord?: (record: AuditRecord) => unknown;
  /** The audit log to append to. */
  audit?: Path;
  /** Puts the arguments of calls in the log too. */
  auditArguments?: boolean;
  /** A file of calls and failures for ranking, which `toolcrib stats --write-history` writes. */
  history?: Path;
}

export interface SessionOptions {
  route?: string;
  roles?: readonly string[];
  scopes?: readonly string[];
  tenant?: string;
  user?: string;
  /** The program's own ID for the conversation, which ties its sessions together in the audit log. */
  conversation?: string;
  /** The user's first message. The session starts with the best tools for it that need no approval. */
  request?: string;
  /** The most tokens of definitions to load. By default it is the route's, or else 25,000. */
  activeTokens?: number;
  /** What an earlier session's save() returned. */
  state?: State;
}

/** @internal The child has its own working directory. */
export function absolute(path: Path | undefined): string | undefined {
  if (path === undefined) return undefined;
  return path instanceof URL ? fileURLToPath(path) : resolve(path);
}

/** An open bundle. Keep one for the process, and make a session for each conversation. */
export class Crib {
  readonly #remote: Remote;
  readonly #listener: Listener;
  readonly #functions: Functions;

  /** @internal */
  constructor(remote: Remote, listener: Listener, functions: Functions) {
    this.#remote = remote;
    this.#listener = listener;
    this.#functions = functions;
  }

  /** That of the bundle in force. A replaced file comes into force at the next use of this or of a session. */
  get digest(): string {
    return this.#listener.digest;
  }

  /** Starts a conversation. Take the caller from your own authentication, never from the model. */
  async session({ conversation, request, activeTokens, state, ...caller }: SessionOptions = {}): Promise<Session> {
    const params = { caller, conversation, request, budget: activeTokens, state };
    const { handle } = await this.#remote.ask<{ handle: number }>("session", params);
    return new Session(new Remote(this.#remote.child, handle, this.#remote), this.#functions);
  }

  /** Ends all of the bundle's sessions, and stops its servers. */
  close(): Promise<void> {
    return this.#remote.close();
  }
}

/** Opens and verifies a bundle. If the file is replaced later, its sessions use the new one. */
export async function open(path: Path, options: OpenOptions = {}): Promise<Crib> {
  const { functions = {}, onRecord, ...others } = options;
  const executors: Functions = new Map();
  const manifests: Record<string, string> = {};
  for (const [server, tools] of Object.entries(functions)) {
    manifests[server] = (await manifestOf(server, tools)).text;
    executors.set(server, executorsOf(tools));
  }
  const child = Child.get();
  const listener: Listener = { digest: "", onRecord };
  const params = {
    ...others,
    path: absolute(path),
    // A digest from a variable that is not set must not turn the check off.
    digest: "digest" in options ? (options.digest ?? "") : undefined,
    config: absolute(options.config),
    env: options.config ? process.env : undefined,
    functions: manifests,
    audit: absolute(options.audit),
    history: absolute(options.history),
    listener: child.listen(listener),
    wantsRecords: onRecord !== undefined,
  };
  let remote: Remote | undefined;
  try {
    const opened = await child.ask<{ handle: number; digest: string }>("open", params);
    listener.digest ||= opened.digest;
    remote = new Remote(child, opened.handle);
    return new Crib(remote, listener, executors);
  } finally {
    child.stopListening(params.listener, remote);
  }
}
