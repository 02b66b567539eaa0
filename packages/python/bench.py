"""Times the package on a bundle without routes: python bench.py BUNDLE QUERIES.jsonl [CATALOG]"""

import json
import logging
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import toolcrib
from toolcrib._child import child

SESSIONS = 1000
STARTS = 15

# Each run is a new interpreter, so that the time includes the import and the start of the child.
OPEN = """import sys, time
started = time.perf_counter()
import toolcrib
toolcrib.open(sys.argv[1])
print(time.perf_counter() - started)"""


def main(bundle: str, queries_path: str, catalog: str = "") -> None:
    queries = [json.loads(line)["query"] for line in Path(queries_path).read_text(encoding="utf-8").splitlines()]
    opens = [float(subprocess.check_output([sys.executable, "-c", OPEN, bundle])) for _ in range(STARTS)]
    # Each session has a tenant of its own, which the bundle has never heard of.
    logging.disable()
    crib = toolcrib.open(bundle)
    sessions, searches = [], []
    for number in range(SESSIONS):
        sessions.append(crib.session(user=f"user{number}", tenant=f"tenant{number}"))
        started = time.perf_counter()
        sessions[-1].search(queries[number % len(queries)])
        searches.append(time.perf_counter() - started)
    print(f"import and open: {statistics.median(opens) * 1000:.1f} ms")
    median, p95 = statistics.median(searches), statistics.quantiles(searches, n=20)[-1]
    print(f"search: {median * 1000:.2f} ms, and {p95 * 1000:.2f} ms at p95")
    kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(child()._process.pid)]))
    print(f"the child with {SESSIONS} sessions: {kilobytes / 1000:.0f} MB")
    if catalog:
        with tempfile.TemporaryDirectory() as scratch:
            report("lint", lambda: toolcrib.lint(catalog))
            report("tokens", lambda: toolcrib.tokens(catalog))
            report("build", lambda: toolcrib.build(catalog, Path(scratch, "tools.crib")))


def report(name: str, job: Callable[[], object]) -> None:
    print(f"{name}: {timeit.timeit(job, number=1) * 1000:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
