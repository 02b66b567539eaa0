// How the catalog stands against each directory that is a target.

const STATUSES = {
  failed: { kind: "error", label: "failed" },
  manual: { kind: "warning", label: "by hand" },
  passed: { kind: "good", label: "passed" },
};

function showChecklists() {
  const section = byId("checklists");
  section.hidden = document.querySelector('[href="#checklists"]').hidden = !data.lint.checklists.length;
  for (const { name, as_of: month, items } of data.lint.checklists) {
    section.append(el("h3", `${name}, as of ${month}`), el("ul.findings", items.map(criterion)));
  }
}

function criterion({ text, status, rules, tools: places }) {
  const { kind, label } = STATUSES[status];
  const affected = places.length > 0 && link(count(places.length, "tool"), () => listTools(text, places.map((place) => tools[place])));
  const causes = rules.length > 0 && el("p.where", rules.map((rule) => el("span.rule", rule)), affected);
  return el("li", el(`span.pill.${kind}`, label), el("div", el("p", text), causes));
}
