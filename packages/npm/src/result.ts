// What a call gives, and how the value of a program's function becomes that.

import type { Tool } from "./session.js";
import { parseExactly } from "./verdict.js";

/** One of MCP's content blocks. */
export interface Content {
  type: string;
  text?: string;
  /** An image or audio, in base64. */
  data?: string;
  mimeType?: string;
  [member: string]: unknown;
}

/** All that a call gave. */
export interface Result {
  /** The blocks of text, a line apart, or else the structured content as JSON. */
  text: string;
  content: Content[];
  /** The structured content, or the value of a function that returned no text. A very long integer is a bigint. */
  structured?: unknown;
  /** Whether the call was refused or failed, or the tool reported an error. */
  isError: boolean;
  /** How the call ended, as the audit log has it, such as "ok", "drift" or "timed_out". */
  outcome: string;
  /** The tool's ID, or "" if the caller has no such tool. */
  id: string;
}

export interface Image {
  type: "image";
  /** The image in base64. */
  data: string;
  mimeType: "image/png" | "image/jpeg" | "image/gif" | "image/webp";
}

/** A tool's result, for the model. */
export interface Reply {
  text: string;
  images: Image[];
  isError: boolean;
  /** What a search found, in the styles in which the provider loads it. */
  tools: Tool[];
  /** All of the result, however much of it the model gets. toolcrib's own tools have none. */
  result?: Result;
}

/**
 * Throw it in a function to tell the model that the tool failed.
 * Any other error is logged as an unknown outcome, and goes on up.
 */
export class ToolError extends Error {
  override name = "ToolError";
}

/** @internal */
export type WireResult = Omit<Result, "structured"> & { structured: string };

/** @internal */
export function readResult({ structured, ...result }: WireResult): Result {
  return structured ? { ...result, structured: parseExactly(structured) } : result;
}

/** @internal */
export function dataUrl(image: Image): string {
  return `data:${image.mimeType};base64,${image.data}`;
}

const RESULT_KEYS = ["content", "structuredContent", "isError", "_meta", "resultType"];
const TEXT_KEYS = ["type", "text", "annotations", "_meta"];
/** The member that shows an object to be each of MCP's other kinds of content. */
const BLOCK_MEMBERS = new Map([
  ["image", "data"],
  ["audio", "data"],
  ["resource", "resource"],
  ["resource_link", "uri"],
]);

/** @internal */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function isBlock(part: unknown): boolean {
  if (!isObject(part)) return false;
  // A row of data may well have a type and a text, but then it has other members too.
  if (part["type"] === "text") return "text" in part && Object.keys(part).every((key) => TEXT_KEYS.includes(key));
  const member = BLOCK_MEMBERS.get(String(part["type"]));
  return member !== undefined && member in part;
}

function spell(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part: unknown) => (typeof part === "bigint" ? String(part) : part));
}

function textBlock(value: unknown): Content {
  return { type: "text", text: typeof value === "string" ? value : spell(value) };
}

/** Returns a value in the form of MCP's result, or undefined for one that is only data. */
function asResult(value: unknown): object | undefined {
  if (value instanceof ToolError) return { content: [textBlock(value.message)], isError: true };
  if (value instanceof Uint8Array) {
    const resource = {
      uri: "about:blank",
      mimeType: "application/octet-stream",
      blob: Buffer.from(value).toString("base64"),
    };
    return { content: [{ type: "resource", resource }] };
  }
  if (!isObject(value)) return undefined;
  const { content, isError } = value;
  if (Array.isArray(content) && content.every(isBlock)) {
    if (Object.keys(value).every((key) => RESULT_KEYS.includes(key))) return value;
    // This is what session.call gives.
    if ("outcome" in value && "isError" in value) return { content, structuredContent: value["structured"], isError };
  }
  if (isError === true) return { content: [], structuredContent: value, isError };
  const parts: unknown[] = Array.isArray(value) ? value : [value];
  if (!parts.some(isBlock)) return undefined;
  return { content: parts.map((part) => (isBlock(part) ? part : textBlock(part))) };
}

/** @internal Returns a function's value as JSON, and whether that is in the form of MCP's result. */
export function encodeValue(value: unknown): { value: string; isResult: boolean } {
  const result = asResult(value);
  return { value: spell(result ?? value), isResult: result !== undefined };
}
