// Turns the tools that a program has in memory into manifests. It goes by their shape, and imports no framework first.

import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ToolcribError } from "./child.js";
import { aiDefinition, isAiTool, listedDefinition } from "./functions.js";
import { isObject } from "./result.js";
import { isMcpServer, listedBy } from "./sources-mcp.js";

/** A server's tools are in a manifest's text, or at a path. */
type Server = { name: string; text: string } | { name: string; path: string };

export interface Sources {
  paths?: string[];
  servers?: Server[];
}

const PROVIDERS_KEYS = ["toolConfig", "functionDeclarations", "function_declarations"];
const MANIFEST_KEYS = ["name", "description", "type", "model", "openapi"];

/** Takes a path, an MCP server or client, a tool set, a list of tools or of paths, a manifest, or those by server. */
export async function sourcesOf(tools: unknown, name?: string): Promise<Sources> {
  const given: unknown[] = Array.isArray(tools) ? tools : [tools];
  const paths = given.filter(isPath).map(pathOf);
  if (paths.length > 0 && paths.length === given.length) return { paths };
  if (Array.isArray(tools)) {
    const others = given.filter((tool) => !isPath(tool));
    return { paths, servers: [await manifestOf(name, others)] };
  }
  if (typeof tools === "function") return { servers: [await manifestOf(name, [tools])] };
  if (!isObject(tools)) throw new ToolcribError(`${String(tools)} is not a list of tools`);
  if (isMcpServer(tools) || isManifest(tools) || Object.values(tools).every(isAiTool)) {
    return { servers: [await manifestOf(name, tools)] };
  }
  const servers = Object.entries(tools).map(async ([server, members]) =>
    isPath(members) ? { name: server, path: pathOf(members) } : manifestOf(server, members),
  );
  return { servers: await Promise.all(servers) };
}

function isPath(given: unknown): given is string | URL {
  return typeof given === "string" || given instanceof URL;
}

function pathOf(path: string | URL): string {
  return path instanceof URL && path.protocol === "file:" ? fileURLToPath(path) : String(path);
}

/** Tells a server's path from a manifest's own text, such as its name or its model. */
function namesAFile(value: unknown): boolean {
  return typeof value === "string" && (/^\S*\.(json|jsonl|yaml|yml)$/i.test(value) || existsSync(value));
}

/** Tells it from an object of server names, whose only plain values are paths. */
function isManifest(given: Record<string, unknown>): boolean {
  const plain = Object.entries(given).filter(([, value]) => typeof value === "string" || typeof value === "number");
  const hasOwnText = plain.some(([key, value]) => MANIFEST_KEYS.includes(key) || !namesAFile(value));
  return hasOwnText || Array.isArray(given["tools"]) || PROVIDERS_KEYS.some((key) => key in given);
}

/** @internal */
export async function manifestOf(name: string | undefined, tools: unknown): Promise<{ name: string; text: string }> {
  let manifest = tools;
  if (isMcpServer(tools)) {
    const listed = await listedBy(tools);
    name ??= listed.name;
    manifest = { instructions: listed.instructions, tools: listed.tools };
  } else if (Array.isArray(tools)) {
    manifest = tools.map(listedDefinition);
  } else if (isObject(tools) && !isManifest(tools)) {
    manifest = await Promise.all(Object.entries(tools).map(([key, tool]) => aiDefinition(key, tool)));
  }
  return { name: name ?? "tools", text: JSON.stringify(manifest, undefined, 2) };
}
