// What each server's tools can do: as runtimes enforce it, or as the tools' own text suggests.

const EFFECT_VIEWS = {
  effect: { label: "As enforced", kinds: EFFECTS },
  inferred: { label: "As the text suggests", kinds: ["read", "write", "destructive", "unknown"] },
};

function showEffects() {
  const head = el("tr");
  const body = el("tbody");
  const pages = pager({ body, size: 10, noun: "server", draw: effectsRow });
  const view = select("Effects", Object.entries(EFFECT_VIEWS).map(([field, { label }]) => [field, label]), update);

  function update() {
    const field = view.value;
    const { kinds } = EFFECT_VIEWS[field];
    const rows = servers.map((server) => ({ server, field, kinds, of: tally(server.tools, field) }));
    const risky = ({ of }) => of("destructive") + of("undeclared");
    fill(
      head,
      heading("Server"),
      heading("Share of its tools", "chart"),
      kinds.map((kind) => heading(swatch(kind, capitalised(kind)), "figure")),
      heading("Tools", "figure"),
    );
    pages.show(rows.sort((a, b) => risky(b) - risky(a)));
  }

  byId("effects").querySelector("header").append(view);
  byId("effects").append(pages.around(table("Effects by server", head, body)));
  keepList("effects", [view], pages, update);
  update();
}

function effectsRow({ server, field, kinds, of }) {
  const cell = (label, chosen) => {
    if (!chosen.length) return el("td.figure.quiet", "0");
    const button = link(number(chosen.length), () => listTools(label, chosen));
    button.ariaLabel = `${label}: ${count(chosen.length, "tool")}`;
    return el("td.figure", button);
  };
  return el(
    "tr",
    el("th.text", { scope: "row" }, server.name),
    el("td.chart", bar(kinds.map((kind) => ({ kind, value: of(kind) })), server.tools.length)),
    kinds.map((kind) => cell(`${server.name}, ${kind} ${EFFECT_VIEWS[field].label.toLowerCase()}`, server.tools.filter((tool) => tool[field] === kind))),
    cell(server.name, server.tools),
  );
}
