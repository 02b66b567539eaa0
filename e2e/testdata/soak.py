"""Keeps 200 conversations going, while a server is killed and the bundle replaced: python soak.py SECONDS [PAUSE]

It runs in an empty directory, and fails if a call goes to the wrong tenant, a write is sent under two keys, or the
memory of either process grows in the second half by more than a fifth. PAUSE is the mean time between one
conversation's requests.
"""

import asyncio
import collections
import contextlib
import itertools
import json
import logging
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import toolcrib
from toolcrib._child import child

CONVERSATIONS = 200
UNKNOWN = ("timed_out", "upstream_error")

server = {"command": [sys.executable, str(Path(__file__).with_name("ledger_server.py"))], "env": {"LEDGER": "ledger"}}
CONFIG = f"""
servers: {json.dumps({"shop": server})}
state: state
tools:
  - {{match: shop/*, bind: {{shop_id: tenant}}}}
  - {{match: shop/refund_create, idempotency_key: request_id, calls_per_minute: 1000}}
"""

seconds, pause = float(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 4
outcomes = collections.Counter()
orders = itertools.count()
server_pid = 0


async def act(session, tenant, chance):
    global server_pid
    toolbox = toolcrib.Toolbox(session, result_tokens=2000)
    order = {"order_id": f"{tenant}-{next(orders)}"}
    await toolbox.acall("search_tools", {"query": "refund an order"})
    # This program never says how these two ended.
    assert await session.acheck("shop/order_get", order)
    assert await session.acheck("shop/refund_create", {"order_id": "unreported-" + order["order_id"]})
    if chance.random() < 0.1:
        reply = await toolbox.acall("shop/order_export", {})
        assert reply.is_error or reply.text.startswith(tenant + ",")
        return
    tool = chance.choice(["shop/order_get", "shop/refund_create"])
    if chance.random() < 0.05:
        order["order_id"] += "-slow"
    while (result := await session.acall(tool, order)).outcome in UNKNOWN:
        outcomes[result.outcome] += 1
    outcomes[result.outcome] += 1
    assert result.structured["shop_id"] == tenant, result
    server_pid = result.structured["pid"]


async def converse(crib, number, end):
    tenant, state, chance = f"t{number}", None, random.Random(number)
    while time.monotonic() < end:
        await asyncio.sleep(chance.uniform(0, 2 * pause))
        session = await crib.asession(tenant=tenant, user="ann", conversation=f"c{number}", state=state)
        await act(session, tenant, chance)
        state = await session.asave()


def megabytes(pid):
    return int(subprocess.check_output(["/bin/ps", "-o", "rss=", "-p", str(pid)])) / 1000


async def disturb(crib):
    samples = []
    for step in range(10):
        await asyncio.sleep(seconds / 10)
        samples.append((megabytes(os.getpid()), megabytes(child()._process.pid)))
        if step % 3 == 1 and server_pid:
            with contextlib.suppress(ProcessLookupError):
                os.kill(server_pid, signal.SIGKILL)
        elif step % 3 == 2:
            built = await asyncio.to_thread(toolcrib.build, "catalog", catalog_version=str(step))
            assert crib.digest == built.digest
    return samples


async def main():
    logging.disable()
    Path("toolcrib.yaml").write_text(CONFIG)
    subprocess.run([sys.executable, "-m", "toolcrib", "pull"], check=True, capture_output=True)
    toolcrib.build("catalog")
    with toolcrib.open("tools.crib", config="toolcrib.yaml", audit="audit.jsonl", timeout=3) as crib:
        end = time.monotonic() + seconds
        samples, *_ = await asyncio.gather(disturb(crib), *(converse(crib, number, end) for number in range(CONVERSATIONS)))
    keys, attempts = collections.defaultdict(set), Path("ledger").read_text().splitlines()
    for refund in map(json.loads, attempts):
        assert refund["order_id"].startswith(refund["shop_id"] + "-"), refund
        keys[refund["order_id"]].add(refund["request_id"])
    print(f"{dict(outcomes)}; {len(keys)} refunds in {len(attempts)} attempts")
    print("MB in the program and in the child:", ", ".join(f"{ours:.0f} {theirs:.0f}" for ours, theirs in samples))
    assert len(attempts) > len(keys), "no write was repeated, so the keys were not tested"
    assert all(len(used) == 1 for used in keys.values()), "a write was sent under two keys"
    # A short run ends before the caches have filled.
    for process in (0, 1) if seconds >= 300 else ():
        assert samples[-1][process] < 1.2 * max(sample[process] for sample in samples[:5]), "memory grew"


asyncio.run(main())
