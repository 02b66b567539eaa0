import asyncio

import agents
import anthropic
import pydantic_ai
import pytest
from langchain_core.tools import tool as langchain_tool
from mcp.server import Server
from mcp.server.mcpserver import MCPServer
from mcp.types import ListToolsResult, Tool

import toolcrib


def get(order_id: str) -> str:
    """Get one order."""
    return order_id


PLAIN = {
    "name": "get",
    "description": "Get one order.",
    "inputSchema": {"type": "object", "properties": {"order_id": {"type": "string"}}},
}


def mcp_server():
    server = MCPServer("shop")
    server.tool()(get)
    return server


async def in_two_pages(_, params):
    return (
        ListToolsResult(tools=[Tool(**PLAIN)])
        if params and params.cursor
        else ListToolsResult(tools=[], next_cursor="2")
    )


SOURCES = {
    "dicts": lambda: [PLAIN],
    "one dict": lambda: PLAIN,
    "generator": lambda: (tool for tool in [PLAIN]),
    "manifest": lambda: {"tools": [PLAIN]},
    "response": lambda: {"jsonrpc": "2.0", "id": 1, "result": {"tools": [PLAIN]}},
    "Bedrock": lambda: {
        "toolConfig": {"tools": [{"toolSpec": {**PLAIN, "inputSchema": {"json": PLAIN["inputSchema"]}}}]}
    },
    "servers": lambda: {"shop": [PLAIN]},
    "MCP tools": lambda: [Tool(**PLAIN)],
    "MCP server": mcp_server,
    "low-level server": lambda: Server("shop", on_list_tools=in_two_pages),
    "pydantic-ai": lambda: [pydantic_ai.Tool(get)],
    "toolset": lambda: pydantic_ai.FunctionToolset([get]),
    "agents": lambda: [agents.function_tool(get)],
    "agent": lambda: agents.Agent(name="clerk", tools=[agents.function_tool(get)]),
    "langchain": lambda: [langchain_tool(get)],
    "anthropic": lambda: [anthropic.beta_tool(get)],
}


@pytest.mark.parametrize("kind", SOURCES)
def test_tools_in_memory(kind):
    findings = toolcrib.lint(SOURCES[kind](), name="shop").findings
    assert ("vague-name", "shop", "get") in [(f.rule, f.server, f.tool) for f in findings]
    built = toolcrib.build(SOURCES[kind](), name="shop")
    with toolcrib.open(built.path, digest=built.digest) as crib:
        assert list(crib.session().load("shop/get").input_schema["properties"]) == ["order_id"]


def test_a_finding_has_its_place_and_fixes(tmp_path):
    manifest = tmp_path / "shop.yaml"
    manifest.write_text(
        "name: purge_orders\ninputSchema: {type: object, properties: {}}\nannotations: {readOnlyHint: true}\n"
    )
    (found,) = (f for f in toolcrib.lint(manifest).findings if f.rule == "false-read-only")
    assert (found.line, found.column, found.end_column, found.fixes[0].safe) == (3, 29, 33, True)
    assert toolcrib.Edit(found.file, 3, 29, 3, 33, "false") in found.fixes[0].edits
    (found,) = (f for f in toolcrib.lint([PLAIN]).findings if f.rule == "missing-annotations")
    assert (found.file, found.line, found.fixes[0].edits) == ("", 0, [])


def test_a_server_is_listed_inside_a_running_loop():
    async def main():
        return toolcrib.tokens(mcp_server())

    assert asyncio.run(main()).tools[0][:2] == ("shop", "get")


def test_a_failed_assertion_prints_the_report():
    assert toolcrib.lint([PLAIN])
    report = toolcrib.lint([PLAIN], fail_on="warning")
    assert not report
    with pytest.raises(AssertionError, match=r'warning\[vague-name\]: "get"'):
        report.assert_passed()
    with pytest.raises(AssertionError, match="tools/get"):
        toolcrib.tokens([PLAIN], max_tool=5).assert_passed()


def test_tokens_of_a_bundle_for_one_caller(crib):
    whole = toolcrib.tokens("tools.crib", model="claude-sonnet-4-6")
    clerk = toolcrib.tokens("tools.crib", model="claude-sonnet-4-6", route="support", roles="clerk")
    assert clerk.exact
    assert 0 < len(clerk.tools) < len(whole.tools)


@pytest.mark.parametrize(
    ("tools", "options", "message"),
    [
        ([], {}, "no tools"),
        ([object()], {}, "not a tool"),
        ("absent.json", {}, "absent.json"),
        ([PLAIN], {"fail_on": "warn"}, "warning"),
    ],
)
def test_bad_input_is_named(tools, options, message):
    with pytest.raises(toolcrib.ToolcribError, match=message):
        toolcrib.lint(tools, **options)


def test_the_config_chooses_among_the_operations_of_a_description_in_memory(tmp_path):
    (tmp_path / "toolcrib.yaml").write_text("servers: {shop: {manifest: api.yaml, operations: {methods: [get]}}}")
    description = {"openapi": "3.1.0", "info": {}, "paths": {"/orders": {"get": {}, "delete": {}}}}
    toolcrib.build(description, "tools.crib", name="shop")
    assert "delete" not in toolcrib.open("tools.crib").session().prompt()
