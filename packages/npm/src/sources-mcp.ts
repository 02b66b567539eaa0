// Lists an MCP server object, or a connected client, as a host would see it.

import { ToolcribError } from "./child.js";

const MOST_PAGES = 10_000;

interface Page {
  tools: unknown[];
  nextCursor?: string;
}

interface Response {
  id?: number | string;
  method?: string;
  result?: unknown;
  error?: { message: string };
}

interface Transport {
  start(): Promise<void>;
  send(message: Response): Promise<void>;
  close(): Promise<void>;
  onmessage?: (message: object) => void;
  onclose?: () => void;
}

interface Server {
  connect(transport: Transport): Promise<void>;
  /** Only a client has these. */
  listTools?(params: { cursor?: string }): Promise<Page>;
  getServerVersion?(): { name: string } | undefined;
}

interface Listed {
  name?: string;
  instructions?: string;
  tools: unknown[];
}

export function isMcpServer(given: unknown): given is Server {
  return typeof (given as Partial<Server> | null | undefined)?.connect === "function";
}

export async function listedBy(server: Server): Promise<Listed> {
  if (server.listTools)
    return { name: server.getServerVersion?.()?.name, tools: await allPages(server.listTools.bind(server)) };
  const host = new Host();
  await server.connect(host);
  try {
    const opening = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "toolcrib", version: "0" } };
    const { serverInfo, instructions } = await host.request<{ serverInfo?: { name: string }; instructions?: string }>(
      "initialize",
      opening,
    );
    host.onmessage?.({ jsonrpc: "2.0", method: "notifications/initialized" });
    return {
      name: serverInfo?.name,
      instructions,
      tools: await allPages((params) => host.request("tools/list", params)),
    };
  } finally {
    await host.close();
  }
}

async function allPages(list: (params: { cursor?: string }) => Promise<Page>): Promise<unknown[]> {
  const pages = [await list({})];
  for (let cursor = pages[0]?.nextCursor; typeof cursor === "string"; cursor = pages.at(-1)?.nextCursor) {
    if (pages.length === MOST_PAGES) throw new ToolcribError("the server's list of tools does not end");
    const page = await list({ cursor });
    // Some servers mean "the end" by an empty cursor, and start again when it is sent.
    if (cursor === "" && JSON.stringify(page.tools) === JSON.stringify(pages[0]?.tools)) break;
    pages.push(page);
  }
  return pages.flatMap((page) => page.tools);
}

/** A transport whose other end is this module. */
class Host implements Transport {
  onmessage?: (message: object) => void;
  onclose?: () => void;
  #lastId = 0;
  #settle?: (response: Response) => void;

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }

  async send(message: Response): Promise<void> {
    if (message.id === this.#lastId && !message.method) this.#settle?.(message);
  }

  async request<Result>(method: string, params: object): Promise<Result> {
    const { result, error } = await new Promise<Response>((resolve) => {
      this.#settle = resolve;
      this.onmessage?.({ jsonrpc: "2.0", id: ++this.#lastId, method, params });
    });
    if (error) throw new ToolcribError(`the server refused ${method}: ${error.message}`);
    return result as Result;
  }
}
