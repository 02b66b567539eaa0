import asyncio
import base64
import contextvars
import dataclasses
import datetime
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pydantic
import pytest

import toolcrib

PNG = b"\x89PNG" + bytes(240_000)
REQUEST_ID = contextvars.ContextVar("REQUEST_ID", default="")

SERVER = """
import asyncio, os
from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.types import ToolAnnotations

server, read = MCPServer("depot"), ToolAnnotations(read_only_hint=True)

@server.tool(annotations=read)
def get_worker(ctx: Context) -> dict[str, object]:
    "Get the worker."
    return {"pid": os.getpid(), "trace": ctx.request_context.meta.get("traceparent"), "user": os.environ["DEPOT_USER"]}

@server.tool(annotations=read)
def get_chart() -> Image:
    "Get a chart."
    return Image(data=b"png", format="png")

@server.tool(annotations=read)
async def get_slowly() -> str:
    "Get nothing, slowly."
    await asyncio.sleep(600)

server.run()
"""


@dataclasses.dataclass
class Line:
    sku: str
    count: int = 1


def refund_invoice(
    shop_id: str, lines: list[Line], due: Annotated[datetime.date, pydantic.Field(description="When.")]
) -> dict:
    """Refund some lines of an invoice."""
    if lines[0].count > 9:
        raise toolcrib.ToolError("too many")
    return {"shop": shop_id, "sku": lines[0].sku, "year": due.year, "request": REQUEST_ID.get()}


async def get_rows(count: int, schema: str = "public") -> str:
    """Get some rows."""
    return "\n".join(f"{schema} row {number} 订单" for number in range(count))


FUNCTIONS = {"ops": [refund_invoice, get_rows]}
REFUND = {"lines": [{"sku": "a"}], "due": "2030-01-02"}
CONFIG = """
tools:
  - {match: ops/get_rows, effect: read}
  - {match: ops/refund_invoice, bind: {shop_id: tenant}}
"""


def build(sources, config=CONFIG):
    Path("toolcrib.yaml").write_text(config)
    return toolcrib.build(sources)


@pytest.fixture
def ops():
    build(FUNCTIONS)
    with toolcrib.open("tools.crib", functions=FUNCTIONS) as crib:
        yield crib.session(tenant="acme")


def test_a_function_gets_typed_arguments_in_the_callers_context(ops):
    REQUEST_ID.set("r1")
    assert ops.call("ops/refund_invoice", REFUND).outcome == "cannot_ask"
    assert ops.call("ops/refund_invoice", REFUND, approve=lambda _: False).outcome == "declined"
    wanted = {"shop": "acme", "sku": "a", "year": 2030, "request": "r1"}
    assert ops.call("ops/refund_invoice", REFUND, approve=lambda _: True).structured == wanted
    assert asyncio.run(ops.acall("ops/refund_invoice", REFUND, approve=lambda _: True)).structured == wanted
    assert ops.call("ops/get_rows", {"count": 1}).text == "public row 0 订单"
    for arguments, text in [
        ({**REFUND, "due": "soon"}, "due"),
        ({**REFUND, "lines": [{"sku": "a", "count": 10}]}, "too many"),
    ]:
        result = ops.call("ops/refund_invoice", arguments, approve=lambda _: True)
        assert (result.outcome, text in result.text) == ("tool_error", True)


def test_a_function_that_has_changed_is_drift(ops):
    def get_rows(count: str) -> str:
        """Get some rows."""
        raise AssertionError

    session = toolcrib.open("tools.crib", functions={"ops": [get_rows]}).session(tenant="acme")
    assert session.call("ops/get_rows", {"count": 1}).outcome == "drift"
    assert session.call("ops/refund_invoice", REFUND, approve=lambda _: True).outcome == "drift"


def framework_tools():
    import agents
    import anthropic
    import langchain_core.tools
    import pydantic_ai
    from mcp.server.mcpserver import MCPServer

    def add(a: int, b: int = 1) -> str:
        """Add two numbers."""
        return f"sum {a + b}"

    server = MCPServer("sums")
    server.tool()(add)
    makers = [agents.function_tool, anthropic.beta_tool, langchain_core.tools.tool, pydantic_ai.Tool]
    return {"server": server, **{f"f{number}": [make(add)] for number, make in enumerate(makers)}}


def test_frameworks_tools_are_built_and_run():
    functions = framework_tools()
    build(functions, "tools: [{match: '*', effect: read}]")
    session = toolcrib.open("tools.crib", functions=functions).session()
    for server in functions:
        assert session.call(f"{server}/add", {"a": 2, "b": 1}).text == "sum 3"
        assert asyncio.run(session.acall(f"{server}/add", {"a": 2, "b": 1})).text == "sum 3"


def test_a_long_result_comes_in_pages_and_the_program_gets_all(ops):
    toolbox = toolcrib.Toolbox(ops, result_tokens=2000)
    reply = toolbox.call("ops__get_rows", {"count": 1500})
    whole, pages = reply.result.text, []
    while cut := re.search(r"\n\n\[Cut: .* read_result with (\{.*\})\.\]$", reply.text):
        assert toolcrib.tokens([{"name": "a", "description": reply.text.replace("\n", " ")}]).total <= 2020
        pages.append(reply.text[: cut.start()])
        reply = toolbox.call("read_result", cut[1])
        stranger = toolcrib.Toolbox(ops._parent.session(tenant="rival"))
        assert stranger.call("read_result", cut[1]).is_error
    assert len(pages) > 3
    assert "".join([*pages, reply.text]) == whole


def test_an_image_reaches_the_model_as_an_image(ops):
    from mcp.types import CallToolResult, ImageContent, TextContent
    from pydantic_ai import BinaryContent

    data = base64.b64encode(PNG).decode()
    blocks = [TextContent(type="text", text="a chart"), ImageContent(type="image", data=data, mime_type="image/png")]
    dumped = CallToolResult(content=blocks).model_dump(mode="json", by_alias=True, exclude_none=True)
    for value in [
        CallToolResult(content=blocks),
        dumped,
        blocks,
        ["a chart", BinaryContent(PNG, media_type="image/png")],
    ]:
        reply = toolcrib.Toolbox(ops, lambda *_, value=value: value).call("ops/get_rows", {"count": 1})
        assert (reply.text, reply.images) == ("a chart", (toolcrib.Image(data, "image/png"),))


@pytest.mark.parametrize(
    ("text", "structured", "shown"),
    [('{"a": [1.0]}', {"a": [1]}, 0), ("fine", {"result": "fine"}, 0), ("Found 1 row.", {"rows": [7]}, 1)],
)
def test_structured_content_reaches_the_model_once(ops, text, structured, shown):
    result = {"content": [{"type": "text", "text": text}], "structuredContent": structured}
    assert toolcrib.Toolbox(ops, lambda *_: result).call("ops/get_rows", {"count": 1}).text.count("\n") == shown


@pytest.fixture
def depot(monkeypatch):
    Path("depot.py").write_text(SERVER)
    server = {"command": [sys.executable, "depot.py"], "env": {"DEPOT_USER": "${DEPOT_USER}"}}
    Path("toolcrib.yaml").write_text(f"servers: {json.dumps({'depot': server})}\n{CONFIG}")
    # The child is running already, and must see this all the same.
    toolcrib.tokens([{"name": "a"}])
    monkeypatch.setenv("DEPOT_USER", "ann@example.com")
    subprocess.run([sys.executable, "-m", "toolcrib", "pull"], check=True)
    toolcrib.build({**FUNCTIONS, "depot": "catalog/depot.json"})


def test_calls_go_to_the_configs_servers(depot):
    from opentelemetry import trace

    assert "no config" in toolcrib.open("tools.crib").session().call("depot/get_worker").text
    records = []
    with toolcrib.open("tools.crib", config="toolcrib.yaml", on_record=records.append) as crib:
        session = crib.session(conversation="c-1")
        with trace.use_span(trace.NonRecordingSpan(trace.SpanContext(7, 9, is_remote=False))):
            worker = session.call("depot/get_worker").structured
        assert worker["user"] == "ann@example.com"
        assert worker["trace"] == records[-1]["traceparent"] == f"00-{7:032x}-{9:016x}-00"
        assert (records[-1]["conversation"], records[-1]["result_bytes"] > 0) == ("c-1", True)
        assert toolcrib.Toolbox(session).call("depot__get_chart", {}).images[0].mime_type == "image/png"

        async def give_up():
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(session.acall("depot/get_slowly"), 0.5)
            while records[-1].get("outcome") != "cancelled":
                await asyncio.sleep(0.01)

        asyncio.run(asyncio.wait_for(give_up(), 60))
    with pytest.raises(ProcessLookupError):
        os.kill(worker["pid"], 0)


def test_the_log_can_be_the_programs_stdout(ops):
    program = "import toolcrib; print(toolcrib.open('tools.crib', audit='/dev/stdout').session().search('rows').fit)"
    lines = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60
    ).stdout.splitlines()
    assert [json.loads(line)["event"] for line in lines[:2]] == ["start", "search"]
    assert lines[-1] == "good"


@pytest.mark.parametrize("line", ["[]", '{"event": "start"}', "null", "not JSON"])
def test_a_line_that_is_no_answer_fails_the_request(line):
    fake = Path("fake").resolve()
    fake.write_text(f"#!/bin/sh\necho '{line}'\nwhile read -r _; do :; done\n")
    fake.chmod(0o755)
    for program in ["toolcrib.open('a')", "asyncio.run(toolcrib.aopen('a'))"]:
        command = [sys.executable, "-c", f"import asyncio, toolcrib; {program}"]
        ended = subprocess.run(
            command, env={**os.environ, "TOOLCRIB_BINARY": str(fake)}, capture_output=True, timeout=60
        )
        assert b"which is no answer" in ended.stderr


def test_the_digest_follows_a_reload():
    build(FUNCTIONS)
    crib = toolcrib.open("tools.crib")
    assert crib.digest != build(FUNCTIONS, "{}").digest == crib.digest


def test_stats_follows_a_conversation_over_sessions():
    build(FUNCTIONS)
    crib = toolcrib.open("tools.crib", functions=FUNCTIONS, audit="audit.jsonl")
    first = toolcrib.Toolbox(crib.session(tenant="acme", conversation="c-1", request="get some rows"))
    first.tools()
    first.call("search_tools", {"query": "refund an invoice"})
    later = crib.session(tenant="acme", state=first.session.save())
    later.call("ops/refund_invoice", REFUND, approve=lambda _: True)
    later.call("ops/get_rows", {"count": 500})
    stats = json.loads(
        subprocess.check_output([sys.executable, "-m", "toolcrib", "stats", "audit.jsonl", "--format", "json"])
    )
    assert (stats["sessions"], stats["searches"]["total"], stats["searches"]["led_to_call"]) == (1, 1, 1)
    assert (stats["start_tools"], stats["preloads"]) == (5, {"tools": 1, "called": 1})
    assert stats["largest_results"][0]["tool"] == "ops/get_rows"


def test_each_adapter_gives_an_image_in_its_providers_form():
    import agents
    from agents.tool_context import ToolContext
    from anthropic.types import ToolUseBlock
    from openai.types.responses import ResponseFunctionToolCall
    from pydantic_ai import Agent, BinaryContent
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    from toolcrib.adapters import anthropic, langchain, openai, openai_agents, pydantic_ai

    def get_chart() -> toolcrib.Image:
        """Get a chart."""
        return toolcrib.Image("cG5n", "image/png")

    build({"ops": [get_chart]}, "tools: [{match: '*', effect: read}]")
    session = toolcrib.open("tools.crib", functions={"ops": [get_chart]}).session()
    url, by_id = "data:image/png;base64,cG5n", {"id": "ops/get_chart"}

    used = ToolUseBlock(id="1", name="ops__get_chart", input={}, type="tool_use")
    source = {"type": "base64", "media_type": "image/png", "data": "cG5n"}
    assert anthropic.AnthropicTools(session).result(used)["content"] == [{"type": "image", "source": source}]

    called = ResponseFunctionToolCall(call_id="1", name="ops__get_chart", arguments="{}", type="function_call")
    assert openai.OpenAITools(session).result(called)["output"] == [{"type": "input_image", "image_url": url}]

    message = langchain.tools(session)[2].invoke({"name": "call_tool", "args": by_id, "id": "1", "type": "tool_call"})
    assert message.content == [{"type": "image", "base64": "cG5n", "mime_type": "image/png"}]

    context = ToolContext(None, tool_name="call_tool", tool_call_id="1", tool_arguments="")
    output = asyncio.run(openai_agents.tools(session)[2].on_invoke_tool(context, json.dumps(by_id)))
    assert output == [agents.ToolOutputImage(image_url=url)]

    # This model has no search of its own, as on Chat Completions, and its list of tools must not change all the same.
    script = [ToolCallPart("search_tools", {"query": "chart"}), ToolCallPart("call_tool", by_id), TextPart("Done.")]
    lists = []

    def model(_, info):
        lists.append([tool.name for tool in info.function_tools])
        return ModelResponse([script[len(lists) - 1]])

    agent = Agent(
        FunctionModel(model, profile={"supported_native_tools": frozenset()}),
        capabilities=[pydantic_ai.capability(session)],
    )
    returned = agent.run_sync("Show the chart.").all_messages()[-2].parts[0].content
    assert [(type(part), part.data) for part in returned] == [(BinaryContent, b"png")]
    assert lists == [["search_tools", "load_tools", "call_tool", "read_result"]] * 3
