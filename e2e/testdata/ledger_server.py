"""An MCP server that appends each refund to the file LEDGER. It never answers the first attempt at a "slow" order."""

import json
import os
import sys


def tool(name, description, read_only, *parameters):
    schema = {"type": "object", "properties": {name: {"type": "string"} for name in parameters}, "required": list(parameters)}
    annotations = {"readOnlyHint": read_only, "destructiveHint": False}
    return {"name": name, "description": description, "annotations": annotations, "inputSchema": schema}


TOOLS = [
    tool("order_get", "Get one order.", True, "shop_id", "order_id"),
    tool("order_export", "Export all orders.", True, "shop_id"),
    tool("refund_create", "Refund an order.", False, "shop_id", "order_id", "request_id"),
]


def call(name, arguments):
    if name == "order_export":
        return {"content": [{"type": "text", "text": f"{arguments['shop_id']}, an order of the shop\n" * 2000}]}
    if name == "refund_create":
        with open(os.environ["LEDGER"], "a") as ledger:
            print(json.dumps(arguments), file=ledger)
        marker = f"{os.environ['LEDGER']}.{arguments['order_id']}"
        if "slow" in arguments["order_id"] and not os.path.exists(marker):
            open(marker, "w").close()
            return None
    return {"content": [], "structuredContent": {**arguments, "pid": os.getpid()}}


for line in sys.stdin:
    request = json.loads(line)
    match request.get("method"):
        case "initialize":
            info = {"name": "ledger", "version": "1"}
            answer = {"result": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": info}}
        case "tools/list":
            answer = {"result": {"tools": TOOLS}}
        case "tools/call":
            answer = {"result": call(request["params"]["name"], request["params"]["arguments"])}
        case _:
            answer = {"error": {"code": -32601, "message": "method not found"}}
    if "id" in request and answer.get("result", {}) is not None:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
