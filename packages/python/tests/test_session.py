import asyncio
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import toolcrib
from toolcrib._child import child

ORDER = {"order_id": "ORD-1"}
CANCEL = {**ORDER, "reason": "customer_request"}


def outcomes():
    return [
        record["outcome"]
        for record in map(json.loads, Path("audit.jsonl").read_text().splitlines())
        if record["event"] == "call"
    ]


def test_checks(session):
    assert session.check("orders__order_get", ORDER).arguments == ORDER
    for tool, arguments, outcome in [
        ("orders/order_delete", ORDER, "unknown_tool"),
        ("orders/order_get", '{"order_id": "x", "order_id": "ORD-1"}', "invalid_arguments"),
        ("orders/order_get", {"order_id": float("nan")}, "invalid_arguments"),
        ("orders/order_get", {"order_id": "\ud83d"}, "invalid_arguments"),
    ]:
        verdict = session.check(tool, arguments)
        assert (bool(verdict), verdict.outcome, verdict.arguments) == (False, outcome, {})
    asked = session.check("orders/order_cancel", CANCEL)
    assert (bool(asked), asked.decision, asked.arguments) == (False, "ask", {})
    with pytest.raises(toolcrib.ToolcribError, match="True or False"):
        asked.answer("no")
    assert asked.answer(True).arguments == CANCEL
    assert asked.answer(True).outcome == "stale_approval"


def test_the_budget_holds_over_a_saved_conversation(crib):
    caller = {"route": "support", "roles": ["clerk"], "active_tokens": 400}
    state, active = None, ["orders/order_get"]
    for query in ["shipment_track", "list tickets", "get a refund", "search orders", "shipment_track"]:
        session = crib.session(**caller, state=state)
        assert session.status().active == active
        best = session.search(query).results[0]
        active = session.status().active
        assert {"orders/order_get", best.id} <= set(active)
        state = json.loads(json.dumps(session.save()))
    assert 200 < session.status().tokens <= 400
    with pytest.raises(toolcrib.ToolcribError) as raised:
        crib.session(**{**caller, "active_tokens": 150}).load("orders/order_create")
    assert raised.value.code == "over_budget"
    forged = {**state, "loaded": ["orders/order_delete"], "first": 1}
    assert crib.session(**caller, state=forged).status().active == ["orders/order_get"]


def test_a_toolbox_logs_how_each_call_ended(session):
    results = iter(["fine", {"isError": True}, toolcrib.ToolError("no such order"), KeyError("bug")])

    def run(*_):
        if isinstance(result := next(results), Exception):
            raise result
        return result

    toolbox = toolcrib.Toolbox(session, run, style="plain")
    assert [toolbox.call("orders__order_get", ORDER).is_error for _ in range(3)] == [False, True, True]
    with pytest.raises(KeyError):
        toolbox.call("orders__order_get", ORDER)
    assert "nobody to ask" in toolbox.call("orders__order_cancel", CANCEL).text
    assert outcomes() == ["ok", "tool_error", "tool_error", "upstream_error", "cannot_ask"]
    before = toolbox.tools()
    toolbox.call("load_tools", {"ids": ["orders/order_cancel"]})
    assert toolbox.tools() == [*before, session.load("orders/order_cancel")]


def test_threads_and_tasks_get_their_own_answers(session):
    def order(number):
        return {"order_id": f"ORD-{number}"}

    async def in_tasks():
        abandoned = asyncio.ensure_future(session.asearch("parcel"))
        await asyncio.sleep(0)
        abandoned.cancel()
        return await asyncio.gather(*(session.acheck("orders/order_get", order(number)) for number in range(200)))

    with ThreadPoolExecutor(8) as pool:
        in_threads = pool.map(lambda number: session.check("orders/order_get", order(number)), range(200))
        for verdicts in (asyncio.run(in_tasks()), in_threads):
            assert [verdict.arguments for verdict in verdicts] == [order(number) for number in range(200)]


def test_what_is_closed_allows_nothing(crib, session):
    asked = session.check("orders/order_cancel", CANCEL)
    crib.close()
    for attempt in (lambda: session.check("orders/order_get", ORDER), lambda: asked.answer(True)):
        with pytest.raises(toolcrib.ToolcribError, match="closed"):
            attempt()


def test_a_dead_child_allows_nothing(session):
    pid = child()._process.pid
    os.kill(pid, signal.SIGSTOP)
    os.waitid(os.P_PID, pid, os.WSTOPPED)
    pending = session._check("orders/order_get", ORDER)
    os.kill(pid, signal.SIGKILL)
    for attempt in (pending.wait, lambda: session.check("orders/order_get", ORDER)):
        with pytest.raises(toolcrib.ToolcribError) as raised:
            attempt()
        assert raised.value.code == "child_died"
    assert toolcrib.open("tools.crib").session(route="support", roles=["clerk"]).check("orders/order_get", ORDER)


def test_a_value_that_is_not_json_fails_only_its_own_request(session):
    for limit in (float("inf"), float("nan"), object()):
        with pytest.raises(toolcrib.ToolcribError, match="JSON cannot hold"):
            session.search("parcel", limit=limit)
    assert session.search("parcel").results


FORKING = """
import os, signal, toolcrib
crib = toolcrib.open("tools.crib")
if os.fork() == 0:
    try:
        crib.session(route="support")
    except toolcrib.ToolcribError as error:
        print(error, toolcrib.open("tools.crib").digest, flush=True)
    os._exit(0)
os.wait()
signal.signal(signal.SIGINT, signal.SIG_IGN)
os.killpg(0, signal.SIGINT)
print(len(crib.session(route="support", roles=["clerk"]).search("parcel").results), "found", flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_the_child_survives_a_fork_and_ctrl_c_and_dies_with_its_parent(crib):
    # The children share stderr, so this returns only once they have all gone.
    ended = subprocess.run(
        [sys.executable, "-c", FORKING], capture_output=True, text=True, timeout=60, start_new_session=True
    )
    assert f"before a fork; open it again in this process {crib.digest}" in ended.stdout, ended.stderr
    assert ended.stdout.endswith("found\n")
