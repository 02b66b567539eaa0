// Times the package on a bundle without routes: node bench.mjs BUNDLE QUERIES.jsonl [CATALOG]

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, lint, open, tokens } from "./dist/index.js";

const SESSIONS = 1000;
const STARTS = 15;

const [bundle, queriesPath, catalog] = process.argv.slice(2);
const queries = readFileSync(queriesPath, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).query);
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(2);

// Each run is a new process, so that the time includes the import and the start of the child.
const opening = `const t = performance.now(); await (await import("${new URL("dist/index.js", import.meta.url)}")).open(process.argv[1]);
  console.log(performance.now() - t)`;
const opens = Array.from({ length: STARTS }, () =>
  Number(execFileSync(process.execPath, ["--input-type=module", "-e", opening, bundle])),
);

// Each session has a tenant of its own, which the bundle has never heard of.
process.removeAllListeners("warning");
const crib = await open(bundle);
const sessions = [];
const searches = [];
for (let number = 0; number < SESSIONS; number++) {
  sessions.push(await crib.session({ user: `user${number}`, tenant: `tenant${number}` }));
  const started = performance.now();
  await sessions[number].search(queries[number % queries.length]);
  searches.push(performance.now() - started);
}
const processes = execFileSync("ps", ["-A", "-o", "ppid=,rss=,comm="], { encoding: "utf8" });
const kilobytes = processes.match(new RegExp(`^ *${process.pid} +(\\d+) .*toolcrib`, "m"))[1];
console.log(`import and open: ${percentile(opens, 0.5)} ms`);
console.log(`search: ${percentile(searches, 0.5)} ms, and ${percentile(searches, 0.95)} ms at p95`);
console.log(`the child with ${SESSIONS} sessions: ${Math.round(kilobytes / 1000)} MB`);

if (catalog) {
  const scratch = mkdtempSync(join(tmpdir(), "toolcrib-"));
  for (const [name, job] of Object.entries({
    lint,
    tokens,
    build: (tools) => build(tools, join(scratch, "tools.crib")),
  })) {
    const started = performance.now();
    await job(catalog);
    console.log(`${name}: ${Math.round(performance.now() - started)} ms`);
  }
  rmSync(scratch, { recursive: true });
}
