// The report's data, linked up, and the ways in which its figures are written and searched.

const SEVERITIES = ["error", "warning", "note"];
const EFFECTS = ["read", "write", "destructive", "undeclared"];
const PARTS = [
  { kind: "description", label: "Description" },
  { kind: "schema-text", label: "Schema text" },
  { kind: "enums", label: "Enums" },
  { kind: "structure", label: "Structure" },
];

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

const data = JSON.parse(byId("data").textContent);
const total = data.loading.eager.tokens;
const servers = data.servers.map((name) => ({ name, tools: [] }));

const tools = data.tools.map((stored) => {
  const tool = { text: "", savings: {}, costliest: [], required: [], optional: [], nested: [], unlisted: 0, ...stored };
  tool.inferred ??= tool.effect;
  tool.server = servers[stored.server];
  tool.name ||= "(no name)";
  tool.id = servers.length > 1 ? `${tool.server.name}/${tool.name}` : tool.name;
  tool.tokens = sum(tool.parts, (part) => part);
  tool.parameters = [...tool.required, ...tool.optional];
  tool.findings = [];
  tool.server.tools.push(tool);
  return tool;
});

/** Tools by a key that outlasts writing the report again, as their places do not. Namesakes are numbered. */
const toolsByKey = new Map();
for (const namesakes of Map.groupBy(tools, (tool) => `${tool.server.name}/${tool.name}`).values()) {
  namesakes.forEach((tool, i) => {
    tool.key = `${tool.server.name}/${tool.name}#${i}`;
    toolsByKey.set(tool.key, tool);
  });
}

const linked = (stored) => ({
  fixes: [],
  ...stored,
  server: servers[stored.server],
  tools: (stored.tools ?? []).map((place) => tools[place]),
});
const worstFirst = (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
const findings = data.lint.findings.map(linked).sort(worstFirst);

// A tool gets its own part of a folded finding, whose message and place are those of its largest or first case.
const unfolded = ({ rule, help, folded: parts }) => parts?.map((part) => linked({ rule, help, ...part }));
for (const finding of findings.flatMap((whole) => unfolded(whole) ?? whole).sort(worstFirst)) {
  for (const tool of finding.tools) tool.findings.push(finding);
}

/** Counts the items with each value of a field. */
function tally(items, field) {
  const counts = new Map();
  for (const item of items) counts.set(item[field], (counts.get(item[field]) ?? 0) + 1);
  return (value) => counts.get(value) ?? 0;
}

/** Puts a server's own tools first, so that a list that is cut short still shows them. */
const ownFirst = (list, server) => list.toSorted((a, b) => (b.server === server) - (a.server === server));

const partsOf = (tool) => PARTS.map((part, i) => ({ ...part, value: tool.parts[i] }));

const number = new Intl.NumberFormat("en").format;

const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Writes a number of tokens, with ~ if it is an estimate. */
const amount = (tokens) => (data.exact ? "" : "~") + number(tokens);

function share(part, whole) {
  const percent = (100 * part) / Math.max(whole, 1);
  if (part > 0 && percent < 0.1) return "<0.1%";
  if (part < whole && percent > 99.9) return ">99.9%";
  const nearlyAll = percent >= 99.5 && percent < 100;
  return percent < 9.95 || nearlyAll ? `${percent.toFixed(1)}%` : `${number(Math.round(percent))}%`;
}

const searchable = (text) => spelled(text).normalize("NFKC").toLowerCase();

const wordsOf = (query) => searchable(query).split(/\s+/).filter(Boolean);

/** Returns a test of whether an item's texts hold every word of a query. Chinese needs no spaces to match. */
function matcher(query, textsOf) {
  const words = wordsOf(query);
  return (item) => words.every((word) => (item.searched ??= searchable(textsOf(item).join("\n"))).includes(word));
}

/** A drop-down list of the servers. Its chosen() is undefined for all of them. */
function serverSelect(onchange) {
  const options = servers.map(({ name }) => [name, name]).sort((a, b) => a[1].localeCompare(b[1], "en"));
  const list = select("Server", [["", "All servers"], ...options], onchange);
  const chosen = () => servers.find(({ name }) => name === list.value);
  return Object.assign(list, { hidden: servers.length === 1, chosen });
}
