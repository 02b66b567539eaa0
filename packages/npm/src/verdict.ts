import { Remote } from "./child.js";

/** How an allowed call ended. After the last three, nobody knows whether it took effect. */
export type Outcome = "ok" | "tool_error" | "upstream_refused" | "upstream_error" | "timed_out" | "cancelled";

/** @internal */
export interface WireVerdict extends Pick<Verdict, "decision" | "reason" | "outcome" | "id"> {
  handle: number;
  arguments: string;
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** @internal Rounding an ID, a bound user's above all, would make the call about somebody else. */
export function parseExactly(json: string): unknown {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  // Node 20 does not show a reviver the source of a number, so such a one goes through as a marked string.
  const mark = `${Math.random()}:`;
  const isRounded = (token: string) => /^-?\d{16,}$/.test(token) && String(Number(token)) !== token;
  const marked = json.replace(STRING_OR_NUMBER, (token) => (isRounded(token) ? `"${mark}${token}"` : token));
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/** What to do about a call. */
export class Verdict {
  readonly decision: "allow" | "ask" | "deny";
  /** The question for a person, or why the call was denied, for the model. */
  readonly reason: string;
  /** The kind of a denial, such as "invalid_arguments". */
  readonly outcome: string;
  /** The tool's ID, or "" if the caller has no such tool. */
  readonly id: string;
  /**
   * What to send, in place of the model's own arguments. It is empty unless the call is allowed.
   * An integer that a number would change, such as a 64-bit ID, is a bigint.
   */
  readonly arguments: Record<string, unknown>;
  /** The same as text, ready to send. */
  readonly argumentsJson: string;
  /** @internal */
  readonly remote: Remote;
  readonly #session: Remote;

  /** @internal */
  constructor(session: Remote, verdict: WireVerdict) {
    this.decision = verdict.decision;
    this.reason = verdict.reason;
    this.outcome = verdict.outcome;
    this.id = verdict.id;
    this.argumentsJson = verdict.arguments || "{}";
    this.arguments = parseExactly(this.argumentsJson) as Record<string, unknown>;
    this.#session = session;
    // It is not enumerable, so that logging a verdict or writing it as JSON shows only its own fields.
    this.remote = new Remote(session.child, verdict.handle, session);
    Object.defineProperty(this, "remote", { enumerable: false });
  }

  /** Checks the call again with a person's answer. A question can be answered once, within 15 minutes. */
  async answer(approved: boolean): Promise<Verdict> {
    return new Verdict(this.#session, await this.remote.ask("answer", { approved }));
  }

  /** Logs how an allowed call ended. */
  async finish(outcome: Outcome = "ok"): Promise<void> {
    await this.remote.ask("finish", { outcome });
  }
}
