// The table of tools, which the other sections can narrow to a list of their own.

const collator = new Intl.Collator("en", { numeric: true });
const byText = (text) => (a, b) => collator.compare(text(a), text(b));
const byNumber = (value) => (a, b) => value(a) - value(b);

/** The tools that another section has asked for: { label, keys, cause }. With a cause, each tool's saving is shown. */
let narrowed = null;
let searched = [];

const savingOf = (tool) => tool.savings[narrowed?.cause] ?? 0;

const SAVING_COLUMN = { label: "Saves", kind: "figure.saving", order: byNumber(savingOf), cell: (tool) => amount(savingOf(tool)) };

const TOOL_COLUMNS = [
  {
    label: "Tool",
    kind: "about",
    order: byText((tool) => tool.name),
    cell: (tool) => [toolLink(tool, tool.name), el("p.quiet.one-line", tool.text.trim().slice(0, 200)), nestedMatches(tool)],
  },
  servers.length > 1 && { label: "Server", kind: "text", order: byText((tool) => tool.server.name), cell: (tool) => tool.server.name },
  { label: "Effect", kind: "text", order: byNumber((tool) => EFFECTS.indexOf(tool.effect)), cell: (tool) => pill(tool.effect) },
  { label: "Parameters", kind: "figure", order: byNumber(parameterCount), cell: (tool) => number(parameterCount(tool)) },
  { label: "Findings", kind: "figure", order: byNumber((tool) => tool.findings.length), cell: findingCount },
  SAVING_COLUMN,
  {
    label: "Tokens",
    kind: "figure",
    order: byNumber((tool) => tool.tokens),
    cell: (tool) => [amount(tool.tokens), bar([{ kind: "accent", value: tool.tokens }], tools[0].tokens)],
  },
].filter(Boolean);

const COSTLIEST_FIRST = { column: TOOL_COLUMNS.at(-1), descending: true };

/** Says why a tool was found, if that is by a parameter which the table does not show. */
function nestedMatches(tool) {
  const paths = tool.nested.filter((path) => searched.some((word) => searchable(path.split(".").at(-1)).includes(word)));
  return paths.length > 0 && el("p.one-line.nested", "Has ", el("code", paths.slice(0, 3).join(", ")));
}

function parameterCount(tool) {
  return tool.parameters.length + tool.unlisted;
}

function findingCount(tool) {
  const [worst] = tool.findings;
  if (!worst) return el("span.quiet", "0");
  return el(`span.pill.${worst.severity}`, { title: `At worst: ${worst.severity}` }, number(tool.findings.length));
}

/** Shows only some tools, under a label that says which, and perhaps with their savings from a cause. Set by showTools. */
let listTools;

function showTools() {
  const section = byId("tools");
  let sorted = COSTLIEST_FIRST;

  const query = searchBox("Search names, descriptions and parameters", update);
  const server = serverSelect(update);
  const effect = select("Effect", [["", "All effects"], ...EFFECTS.map((kind) => [kind, kind])], update);
  const narrowing = el("button.narrowing", { type: "button", hidden: "", onclick: widen });
  const headings = TOOL_COLUMNS.map((column) => heading(el("button", { type: "button", onclick: () => sortBy(column) }, column.label), column.kind));
  const body = el("tbody");
  const draw = (tool) => el("tr", TOOL_COLUMNS.map(({ kind, cell }) => el(`td.${kind}`, cell(tool))));
  const pages = pager({ body, size: 20, noun: "tool", draw });

  function update() {
    const matches = matcher(query.value, (tool) => [tool.id, tool.text, ...tool.parameters, ...tool.nested]);
    const listed = narrowed?.keys.flatMap((key) => toolsByKey.get(key) ?? []) ?? tools;
    searched = wordsOf(query.value);
    section.classList.toggle("with-savings", Boolean(narrowed?.cause));
    narrowing.hidden = !narrowed;
    if (narrowed) fill(narrowing, narrowed.label, " ×").ariaLabel = `Remove the filter: ${narrowed.label}`;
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

  function narrow(to) {
    narrowed = to;
    if (to?.cause) sorted = { column: SAVING_COLUMN, descending: true };
    else if (sorted.column === SAVING_COLUMN) sorted = COSTLIEST_FIRST;
    update();
  }

  function widen() {
    narrow(null);
    query.focus();
  }

  listTools = (label, chosen, cause) =>
    goOn(() => {
      query.value = server.value = effect.value = "";
      narrow({ label, keys: chosen.map((tool) => tool.key), cause });
      section.focus({ preventScroll: true });
      section.scrollIntoView();
    });

  const restore = (state) => {
    const column = TOOL_COLUMNS.find(({ label }) => label === state.column);
    sorted = column ? { column, descending: state.descending } : COSTLIEST_FIRST;
    narrowed = state.narrowed;
    update();
  };
  keepPlace("listing", () => ({ narrowed, column: sorted.column.label, descending: sorted.descending }), restore);
  keepList("tools", [query, server, effect], pages, update);
  section.append(el("div.filters", query, server, effect, narrowing));
  section.append(pages.around(table("Tools", el("tr", headings), body)));
  update();
}
