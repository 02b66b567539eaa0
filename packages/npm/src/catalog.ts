// Lint, price and build, for tools in memory or in files.

import { AssertionError } from "node:assert";
import { Child } from "./child.js";
import { absolute, type Path } from "./crib.js";
import { sourcesOf } from "./sources.js";

export type Severity = "error" | "warning" | "note";

export interface SourceOptions {
  /** The server's name, which starts each ID. */
  name?: string;
  /** By default the nearest toolcrib.yaml applies. */
  config?: Path;
}

export interface LintOptions extends SourceOptions {
  targets?: readonly string[];
  failOn?: Severity;
}

export interface TokenOptions extends SourceOptions {
  model?: string;
  maxTool?: number;
  maxTotal?: number;
  /** With any of these five, only what that caller is given is priced. */
  route?: string;
  roles?: readonly string[];
  scopes?: readonly string[];
  tenant?: string;
  user?: string;
}

export interface BuildOptions extends SourceOptions {
  catalogVersion?: string;
  slim?: boolean;
  /** A model for search by meaning: a folder or a Hugging Face name. */
  embed?: string;
}

/**
 * Lines and columns count from 1, and the end is not included. With no file, as for tools in memory, these are empty
 * and 0.
 */
export interface Span {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Fix {
  tool: string;
  message: string;
  /** Whether it changes no call's validity and loosens no approval. */
  safe: boolean;
  /** Each puts its text in place of its span. There are none if no edit is certain. */
  edits: (Span & { text: string })[];
  /** The lines to use where there are no edits. */
  paste?: string;
}

export interface Finding extends Span {
  rule: string;
  severity: Severity;
  server: string;
  tool: string;
  message: string;
  help: string;
  /** A JSON Pointer into the tool. */
  pointer: string;
  /** The other tools that the finding is about. */
  related: (Span & { server: string; tool: string })[];
  fixes?: Fix[];
}

/** It also has all that the command gives with --format json. */
export interface Report {
  /** Whether the command would exit 0. */
  passed: boolean;
  /** What the command prints. */
  text: string;
  /** Throws an AssertionError with that text, unless the report passed. */
  assertPassed(): void;
}

export interface LintReport extends Report {
  findings: Finding[];
}

export interface TokenReport extends Report {
  model: string;
  exact: boolean;
  total: number;
  tools: { server: string; tool: string; tokens: number }[];
}

export interface Built {
  path: string;
  digest: string;
  tools: number;
  warnings: string[];
}

async function ask<Result>(
  method: string,
  tools: unknown,
  { name, config, ...others }: SourceOptions & { output?: string },
): Promise<Result> {
  const sources = await sourcesOf(tools, name);
  return Child.get().ask(method, { ...others, ...sources, dir: process.cwd(), config: absolute(config) });
}

async function report<Kind extends Report>(method: string, tools: unknown, options: SourceOptions): Promise<Kind> {
  const { data, text } = await ask<{ data: Kind; text: string }>(method, tools, options);
  const assertPassed = (): void => {
    if (!data.passed) throw new AssertionError({ message: "\n" + text, stackStartFn: assertPassed });
  };
  return { ...data, text, assertPassed, toString: () => text };
}

/**
 * Lints an MCP server or client, an AI SDK tool set, plain objects, files, or an object of server names with their
 * tools.
 */
export function lint(tools: unknown, options: LintOptions = {}): Promise<LintReport> {
  return report("lint", tools, options);
}

/** Prices what lint takes, or a bundle, and checks it against these limits and the config's. */
export function tokens(tools: unknown, options: TokenOptions = {}): Promise<TokenReport> {
  const { route, roles, scopes, tenant, user, ...others } = options;
  const caller = { route, roles, scopes, tenant, user };
  const params = { ...others, caller: Object.values(caller).some((value) => value !== undefined) ? caller : undefined };
  return report("tokens", tools, params);
}

/** Writes a bundle of what lint takes, governed by the config. */
export function build(tools: unknown, path: Path = "tools.crib", options: BuildOptions = {}): Promise<Built> {
  return ask("build", tools, { ...options, output: absolute(path) });
}
