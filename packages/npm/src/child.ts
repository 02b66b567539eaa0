import { type ChildProcessByStdio, spawn, type StdioOptions } from "node:child_process";
import type { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";
import { findBinary } from "./binary.js";

type Process = ChildProcessByStdio<Writable, Readable, null>;

const PROTOCOL = 2;

/** Something could not be done. A call that is refused is no error, but a verdict of deny. */
export class ToolcribError extends Error {
  override name = "ToolcribError";

  constructor(
    message: string,
    /**
     * The kind of failure, such as "child_died", "closed", "corrupt", "digest_mismatch", "bad_caller" or "over_budget".
     */
    readonly code = "failed",
  ) {
    super(message);
  }
}

interface Message {
  id?: number;
  result?: unknown;
  error?: { code: string; message: string };
  warning?: string;
  version?: string;
  protocol?: number;
  listener?: number;
  digest?: string;
  record?: AuditRecord;
}

/** One line of the audit log. */
export interface AuditRecord {
  time: string;
  session: string;
  conversation?: string;
  event: "start" | "search" | "load" | "ask" | "send" | "call" | "task";
  caller: { route?: string; roles?: string[]; scopes?: string[]; tenant?: string; user?: string };
  tool?: string;
  outcome?: string;
  latency_ms?: number;
  traceparent?: string;
  [field: string]: unknown;
}

/** Hears what the child says of one bundle. */
export interface Listener {
  digest: string;
  onRecord?: (record: AuditRecord) => unknown;
}

/** The child process, which every part of a program shares. */
export class Child {
  static #running: Child | undefined;

  /** Why the child is gone, or "". */
  death = "";
  readonly #process: Process;
  readonly #waiting = new Map<number, (response: Message) => void>();
  readonly #dropped: number[] = [];
  readonly #owners = new FinalizationRegistry<number>((handle) => this.#dropped.push(handle));
  readonly #listeners = new Map<number, Listener>();
  readonly #listenersOwners = new FinalizationRegistry<number>((number) => this.#listeners.delete(number));
  #lastId = 0;
  #unfinishedLine = "";

  /** Returns the running child, and starts one if there is none. */
  static get(): Child {
    if (!Child.#running || Child.#running.death) Child.#running = new Child();
    return Child.#running;
  }

  private constructor() {
    // The child takes a fourth stream for its standard output, so that a path such as /dev/stdout means the program's.
    const hasSuchPaths = process.platform !== "win32";
    const command = hasSuchPaths ? ["package-service", "3"] : ["package-service"];
    const stdio: StdioOptions = hasSuchPaths ? ["pipe", "pipe", "inherit", 1] : ["pipe", "pipe", "inherit"];
    this.#process = spawn(findBinary(), command, { stdio, windowsHide: true }) as Process;
    this.#process.on("error", (error) => this.#die(`cannot start toolcrib: ${error.message}`));
    this.#process.on("close", (status, signal) => {
      this.#die(`the toolcrib process has died (${signal ?? status}); open the bundle again`);
    });
    this.#process.stdout.on("error", (error) => this.#die(`reading from toolcrib failed: ${error.message}`));
    // A write fails only if the child has gone, which the events above report.
    this.#process.stdin.on("error", () => {});
    this.#process.stdout.setEncoding("utf8").on("data", (text: string) => this.#receive(text));
    (this.#process.stdin as Socket).unref();
  }

  async ask<Result>(method: string, params: object, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    if (this.death) throw new ToolcribError(this.death, "child_died");
    const id = ++this.#lastId;
    const line = JSON.stringify({ id, method, params, release: this.#dropped.splice(0) });
    const cancel = () => this.#process.stdin.write(JSON.stringify({ cancel: [id] }) + "\n");
    signal?.addEventListener("abort", cancel);
    const { result, error } = await new Promise<Message>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#keepProgramAlive();
      this.#process.stdin.write(line + "\n");
    });
    signal?.removeEventListener("abort", cancel);
    if (error) throw new ToolcribError(error.message, error.code);
    return result as Result;
  }

  /** Lets the child forget a handle once its owner has been collected. */
  releaseWith(owner: object, handle: number): void {
    this.#owners.register(owner, handle);
  }

  /** Returns the number under which the listener hears of a bundle, until it is removed or its owner is collected. */
  listen(listener: Listener): number {
    this.#listeners.set(++this.#lastId, listener);
    return this.#lastId;
  }

  stopListening(number: number, untilCollected?: object): void {
    if (untilCollected) this.#listenersOwners.register(untilCollected, number);
    else this.#listeners.delete(number);
  }

  /** An idle child must not keep the program from ending. */
  #keepProgramAlive(): void {
    const change = this.#waiting.size > 0 ? "ref" : "unref";
    this.#process[change]();
    (this.#process.stdout as Socket)[change]();
  }

  #receive(text: string): void {
    try {
      const lines = text.split("\n");
      lines[0] = this.#unfinishedLine + lines[0];
      this.#unfinishedLine = lines.pop() ?? "";
      for (const line of lines) this.#take(JSON.parse(line) as Message);
    } catch (error) {
      this.#die(`the binary does not belong to this package: ${String(error)}`);
    }
    this.#keepProgramAlive();
  }

  #take(message: Message): void {
    if (message.id) {
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    } else if (message.warning) {
      process.emitWarning(message.warning, "ToolcribWarning");
    } else if (message.listener) {
      this.#notify(message.listener, message);
    } else if (message.protocol !== PROTOCOL) {
      throw new Error(`it is toolcrib ${message.version}`);
    }
  }

  #notify(number: number, { digest, record }: Message): void {
    const listener = this.#listeners.get(number);
    if (!listener) return;
    if (digest) listener.digest = digest;
    if (!record) return;
    // The program's callback must not cost other requests their answers, whether it throws or rejects.
    const deliver = async () => listener.onRecord?.(record);
    deliver().catch((error: unknown) => process.emitWarning(`onRecord failed: ${String(error)}`, "ToolcribWarning"));
  }

  #die(cause: string): void {
    this.death ||= cause;
    this.#process.kill();
    for (const settle of this.#waiting.values()) settle({ error: { code: "child_died", message: this.death } });
    this.#waiting.clear();
  }
}

/** Something that lives in the child. It keeps the one that it belongs to, if any, from being collected. */
export class Remote {
  constructor(
    readonly child: Child,
    readonly handle: number,
    readonly parent?: Remote,
  ) {
    if (handle) child.releaseWith(this, handle);
  }

  async ask<Result>(method: string, params: object = {}, signal?: AbortSignal): Promise<Result> {
    // Using this object afterwards keeps it, and so its handle, until the answer has come.
    return this.child.ask<Result>(method, { handle: this.handle, ...params }, signal).finally(() => this.handle);
  }

  async close(): Promise<void> {
    if (!this.child.death) await this.ask("close");
  }
}
