// Savings by cause, eager against lazy loading, and the same by route.

/** A list of { label, value, note, kind }, each with a bar against the largest and its share of whole. */
function ranking(rows, whole, format = amount) {
  const largest = Math.max(...rows.map((row) => row.value), 1);
  const line = ({ label, value, note, kind = "accent" }) =>
    el(
      "li",
      el("span.name", label),
      el("span.figure", format(value)),
      el("span.figure.quiet", share(value, whole)),
      bar([{ kind, value }], largest),
      note && el("span.remark.quiet", note),
    );
  return el("ul.ranking", rows.map(line));
}

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function showSavings() {
  const section = byId("savings");
  if (!data.savings.length) {
    section.append(allClear("No waste found: no unused or repeated schemas, boilerplate or oversized enums."));
    return;
  }
  const row = (saving) => {
    const affected = () => listTools(`With ${saving.label}`, tools.filter((tool) => tool.savings[saving.cause]), saving.cause);
    return {
      label: capitalised(saving.label),
      value: saving.tokens,
      kind: saving.slim ? "good" : "accent",
      note: [
        link(count(saving.tools, "tool"), affected),
        `: ${saving.help}`,
        !saving.keeps_validation && ` (the schema then accepts ${saving.validation === "looser" ? "more" : "less"})`,
        saving.fixes.map(({ sdk, change }) => `. With ${sdk}: ${change}`).join(""),
      ],
    };
  };
  section.append(ranking(data.savings.map(row), total));
  if (data.slim_saving > 0) {
    const saved = `${amount(data.slim_saving)} tokens (${share(data.slim_saving, total)})`;
    const command = el("code", "toolcrib index build --slim");
    section.append(el("p.verdict", swatch("good"), command, " saves ", el("b", saved), ", and the tools accept the same arguments."));
  }
}

function showLoading() {
  const { eager, names, summaries, search, lazy_pays: pays } = data.loading;
  const rows = [
    { label: "Everything", value: eager.tokens, note: "Eager: every definition, in every request", kind: pays ? "accent" : "good" },
    { label: "Names and summaries", value: summaries.tokens, note: "One line a tool; definitions are loaded on demand" },
    { label: "Names only", value: names.tokens, note: "A list of IDs; definitions are loaded on demand" },
    { label: "Search, then 5 tools", value: search.tokens, note: "The search tools and one search's definitions", kind: pays ? "good" : "accent" },
  ];
  const verdict = pays
    ? ["Lazy loading pays: a search saves ", el("b", `${amount(total - search.tokens)} tokens`), " a request."]
    : [el("b", "Load everything."), " A search costs a turn and can miss, and here it would not save enough to pay for that."];
  byId("loading").append(ranking(rows, total), el("p.verdict", data.startup ? `${data.startup.host} already loads tools lazily.` : verdict));
}

function showRoutes() {
  const section = offerSection("routes", data.routes.length > 0);
  const draw = ({ route, tools: admitted, loading }) =>
    el(
      "tr",
      el("th.text", { scope: "row" }, route),
      el("td.figure", number(admitted)),
      [loading.eager, loading.summaries, loading.names, loading.search].map((cost) => el("td.figure", amount(cost.tokens))),
      el("td.figure", loading.lazy_pays ? "yes" : "no"),
    );
  const figures = ["Tools", "Everything", "Summaries", "Names only", "Search", "Lazy pays"];
  const body = el("tbody");
  const pages = pager({ body, size: 10, noun: "route", draw });
  const head = el("tr", heading("Route"), figures.map((label) => heading(label, "figure")));
  section.append(pages.around(table("Routes", head, body)));
  const update = () => pages.show(data.routes);
  keepList("routes", [], pages, update);
  update();
}
