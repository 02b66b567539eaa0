// The table of tools, which the other sections can narrow to a list of their own.

const collator = new Intl.Collator("en", { numeric: true });
const byText = (text) => (a, b) => collator.compare(text(a), text(b));
const byNumber = (value) => (a, b) => value(a) - value(b);

// A narrow screen leaves out the minor columns.
const TOOL_COLUMNS = [
  {
    label: "Tool",
    kind: "about",
    order: byText((tool) => tool.name),
    cell: (tool) => [toolLink(tool, tool.name), el("p.quiet.one-line", tool.text.trim().slice(0, 200))],
  },
  servers.length > 1 && { label: "Server", kind: "text.minor", order: byText((tool) => tool.server.name), cell: (tool) => tool.server.name },
  { label: "Effect", kind: "text", order: byNumber((tool) => EFFECTS.indexOf(tool.effect)), cell: (tool) => pill(tool.effect) },
  { label: "Parameters", kind: "figure.minor", order: byNumber(parameterCount), cell: (tool) => number(parameterCount(tool)) },
  { label: "Findings", kind: "figure.minor", order: byNumber((tool) => tool.findings.length), cell: findingCount },
  {
    label: "Tokens",
    kind: "figure",
    order: byNumber((tool) => tool.tokens),
    cell: (tool) => [amount(tool.tokens), bar([{ kind: "accent", value: tool.tokens }], tools[0].tokens)],
  },
].filter(Boolean);

function parameterCount(tool) {
  return tool.parameters.length + tool.unlisted;
}

function findingCount(tool) {
  const [worst] = tool.findings;
  if (!worst) return el("span.quiet", "0");
  return el(`span.pill.${worst.severity}`, { title: `At worst: ${worst.severity}` }, number(tool.findings.length));
}

/** Shows only some tools, under a label that says which. Set by showTools. */
let listTools;

function showTools() {
  const section = byId("tools");
  let listed = tools;
  let sorted = { column: TOOL_COLUMNS.at(-1), descending: true };

  const query = searchBox("Search names, descriptions and parameters", update);
  const server = serverSelect(update);
  const effect = select("Effect", [["", "All effects"], ...EFFECTS.map((kind) => [kind, kind])], update);
  const narrowing = el("button.narrowing", { type: "button", hidden: "", onclick: widen });
  const headings = TOOL_COLUMNS.map((column) => heading(el("button", { type: "button", onclick: () => sortBy(column) }, column.label), column.kind));
  const body = el("tbody");
  const draw = (tool) => el("tr", TOOL_COLUMNS.map(({ kind, cell }) => el(`td.${kind}`, cell(tool))));
  const pages = pager({ body, size: 20, noun: "tool", draw });

  function update() {
    const matches = matcher(query.value, (tool) => [tool.id, tool.text, ...tool.parameters]);
    const on = server.chosen();
    const { column, descending } = sorted;
    const shown = listed.filter((tool) => (!on || tool.server === on) && ["", tool.effect].includes(effect.value) && matches(tool));
    pages.show(shown.sort((a, b) => (descending ? column.order(b, a) : column.order(a, b))));
    headings.forEach((cell, i) => (cell.ariaSort = TOOL_COLUMNS[i] === column ? (descending ? "descending" : "ascending") : null));
  }

  function sortBy(column) {
    sorted = { column, descending: column === sorted.column ? !sorted.descending : column.kind.startsWith("figure") };
    update();
  }

  function widen() {
    [listed, narrowing.hidden] = [tools, true];
    update();
    query.focus();
  }

  listTools = (label, chosen) => {
    listed = chosen;
    query.value = server.value = effect.value = "";
    Object.assign(fill(narrowing, label, " ×"), { hidden: false, ariaLabel: `Remove the filter: ${label}` });
    update();
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  };

  section.append(el("div.filters", query, server, effect, narrowing), table("Tools", el("tr", headings), body), pages.controls);
  update();
}
