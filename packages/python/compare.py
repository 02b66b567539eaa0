"""Puts toolcrib's search beside the frameworks' own: python compare.py FOLDER...

Each folder has a tools.json and a queries.jsonl.
With AI_SDK set to a folder in which npm has installed ai@7, the Vercel AI SDK's search is measured too. So is Ratel's,
if ratel-ai is installed.
"""

import asyncio
import importlib.util
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from langchain.agents.middleware.tool_search import BM25ToolRetriever
from langchain_core.tools import StructuredTool
from pydantic_ai import ToolDefinition
from pydantic_ai.toolsets._tool_search import keywords_search

import toolcrib

RESULTS = 5
# Neither framework's search looks at its context.
NO_CONTEXT = cast(Any, None)

Search = Callable[[str], list[str]]


def searches(folder: Path, tools: list[dict[str, Any]], crib: toolcrib.Crib) -> dict[str, Search]:
    definitions = [ToolDefinition(name=tool["name"], description=tool.get("description")) for tool in tools]
    retriever = BM25ToolRetriever(k=RESULTS)
    structured = [
        StructuredTool(
            name=tool["name"],
            description=tool.get("description") or "",
            args_schema={"properties": {}, **tool["inputSchema"]},
        )
        for tool in tools
    ]
    session = crib.session()
    found_by: dict[str, Search] = {
        "toolcrib": lambda query: [
            match.id.partition("/")[2] for match in session.search(query, limit=RESULTS).results
        ],
        "pydantic-ai": lambda query: keywords_search(NO_CONTEXT, [query], definitions)[:RESULTS],
        "LangChain": lambda query: [hit.tool.name for hit in retriever.retrieve(query, structured, NO_CONTEXT)],
    }
    if importlib.util.find_spec("ratel_ai"):
        found_by["Ratel"] = ratels_search(tools)
    if sdk := os.environ.get("AI_SDK"):
        found_by["AI SDK"] = json.loads(
            subprocess.check_output(["node", Path(__file__).parents[1] / "npm/compare.mjs", sdk, folder])
        ).__getitem__
    return found_by


def ratels_search(tools: list[dict[str, Any]]) -> Search:
    ratel = importlib.import_module("ratel_ai")
    catalog = ratel.ToolCatalog()

    async def register() -> None:
        await catalog.register(
            ratel.ExecutableTool(
                tool["name"], tool["name"], tool.get("description") or "", tool["inputSchema"], execute=print
            )
            for tool in tools
        )

    asyncio.run(register())
    return lambda query: [hit.tool_id for hit in catalog.search(query, RESULTS)]


def compare(folder: Path, scratch: str) -> None:
    tools = json.loads((folder / "tools.json").read_text(encoding="utf-8"))["tools"]
    queries = [json.loads(line) for line in (folder / "queries.jsonl").read_text(encoding="utf-8").splitlines()]
    costs = {cost.tool: cost.tokens for cost in toolcrib.tokens(tools).tools}
    with toolcrib.open(toolcrib.build(tools, Path(scratch, "tools.crib")).path) as crib:
        for name, search in searches(folder, tools, crib).items():
            recalls, loaded, seconds = [], [], []
            for query in filter(lambda query: query["expect"], queries):
                started = time.perf_counter()
                found = search(query["query"])
                seconds.append(time.perf_counter() - started)
                recalls.append(len(set(found) & set(query["expect"])) / len(set(query["expect"])))
                loaded.append(sum(costs[tool] for tool in found))
            recall, tokens = statistics.mean(recalls), statistics.mean(loaded)
            # The AI SDK has made all of its searches beforehand, in another process.
            took = "" if name == "AI SDK" else f"  {statistics.median(seconds) * 1000:6.2f} ms"
            print(f"{folder.name:16} {name:12} recall@{RESULTS} {recall:6.1%}  {tokens:6.0f} tokens{took}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for argument in sys.argv[1:]:
            compare(Path(argument), temporary)
