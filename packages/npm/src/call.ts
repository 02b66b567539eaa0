// Makes a call. The child checks it and calls the servers; asking a person and running a function happen here.

import { encodeValue, type Reply, ToolError, type WireResult } from "./result.js";
import type { Arguments, Session } from "./session.js";
import { Verdict, type WireVerdict } from "./verdict.js";

/** Makes an allowed call, given the tool's ID and the arguments to send. */
export type Run = (id: string, args: Record<string, unknown>, verdict: Verdict) => unknown;

/** Shows a person the verdict's reason, and says whether they agree. */
export type Approve = (verdict: Verdict) => boolean | Promise<boolean>;

/** @internal What the child wants done next. With no verdict, the call is over. */
export interface Step {
  verdict?: WireVerdict;
  server?: string;
  result?: WireResult;
  reply?: Reply;
}

interface Making {
  run?: Run;
  approve?: Approve;
  signal?: AbortSignal;
  toolbox?: object;
}

/** @internal */
export function asText(args: Arguments): string {
  if (typeof args === "string") return args;
  // JSON.stringify refuses a bigint, which a result may well have given as an ID.
  const mark = `${Math.random()}:`;
  const text = JSON.stringify(args ?? {}, (_, value: unknown) => (typeof value === "bigint" ? mark + value : value));
  return text.includes(mark) ? text.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1") : text;
}

interface OpenTelemetry {
  context?: { active(): unknown };
  propagation?: { inject(context: unknown, carrier: object, setter: object): void };
}

/** @internal Returns the current W3C trace context, if the program has set OpenTelemetry up. */
export function traceContext(): object {
  // Every copy of @opentelemetry/api 1.x shares its settings under this key, so none needs importing.
  const api = (globalThis as Record<symbol, OpenTelemetry | undefined>)[Symbol.for("opentelemetry.js.api.1")];
  if (!api?.context || !api.propagation) return {};
  const carrier: Record<string, string> = {};
  const set = (_: unknown, key: string, value: string) => {
    carrier[key] = value;
  };
  api.propagation.inject(api.context.active(), carrier, { set });
  const { traceparent, tracestate, baggage } = carrier;
  return { traceparent, tracestate, baggage };
}

/** @internal Returns the last step, which has the result. */
export async function makeCall(session: Session, tool: string, args: Arguments, making: Making): Promise<Step> {
  const { run, approve, signal, toolbox } = making;
  const params = { tool, arguments: asText(args), trace: traceContext(), canAsk: !!approve, hasRun: !!run, toolbox };
  let step = await session.remote.ask<Step>("call", params, signal);
  while (approve && step.verdict?.decision === "ask") {
    const asking = new Verdict(session.remote, step.verdict);
    step = await asking.remote.ask<Step>("resume", { approved: await approve(asking) }, signal);
  }
  if (!step.verdict) return step;

  const allowed = new Verdict(session.remote, step.verdict);
  const name = allowed.id.slice(allowed.id.indexOf("/") + 1);
  const execute = session.functions.get(step.server ?? "")?.get(name);
  let encoded;
  try {
    encoded = encodeValue(
      await (run ? run(allowed.id, allowed.arguments, allowed) : execute?.(allowed.arguments, signal)),
    );
  } catch (error) {
    if (!(error instanceof ToolError)) {
      await allowed.finish(signal?.aborted ? "cancelled" : "upstream_error");
      throw error;
    }
    encoded = encodeValue(error);
  }
  return allowed.remote.ask<Step>("complete", encoded);
}
