/**
 * Lint, price and index an agent's tools, and load them lazily with every call checked.
 * All the work is done by one child process, the toolcrib binary that comes with this package.
 */

export type { Approve, Run } from "./call.js";
export { build, lint, tokens } from "./catalog.js";
export type {
  BuildOptions,
  Built,
  Finding,
  Fix,
  LintOptions,
  LintReport,
  Report,
  Severity,
  Span,
  TokenOptions,
  TokenReport,
} from "./catalog.js";
export { ToolcribError } from "./child.js";
export type { AuditRecord } from "./child.js";
export { open } from "./crib.js";
export type { Crib, OpenOptions, SessionOptions } from "./crib.js";
export type { FunctionTool } from "./functions.js";
export { ToolError } from "./result.js";
export type { Content, Image, Reply, Result } from "./result.js";
export type { Effect, Found, Match, SearchOptions, Session, State, Status, Tool } from "./session.js";
export { Toolbox } from "./toolbox.js";
export type { CallOptions, ToolboxOptions } from "./toolbox.js";
export type { Outcome, Verdict } from "./verdict.js";
