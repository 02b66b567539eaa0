// How the catalog stands against each directory that is a target.

const STATUSES = {
  failed: { kind: "error", label: "failed" },
  manual: { kind: "warning", label: "by hand" },
  passed: { kind: "good", label: "passed" },
};

const failedCriteria = sum(data.lint.checklists, ({ items }) => tally(items, "status")("failed"));

function showChecklists() {
  const section = offerSection("checklists", data.lint.checklists.length > 0);
  for (const { name, as_of: month, items } of data.lint.checklists) {
    const inOrder = Object.keys(STATUSES).flatMap((status) => items.filter((item) => item.status === status));
    section.append(el("h3", `${name}, as of ${month}`), verdictOf(items), el("ul.findings", inOrder.map(criterion)));
  }
}

function verdictOf(items) {
  const of = tally(items, "status");
  const verdict = of("failed") ? `Not ready to submit: ${of("failed")} failed` : "Nothing failed";
  return el("p.verdict", el("b", verdict), `, ${of("manual")} to check by hand, ${of("passed")} passed.`);
}

function criterion({ text, status, reason, rules, tools: places }) {
  const { kind, label } = STATUSES[status];
  const listAffected = () => listTools(text, places.map((place) => tools[place]));
  const affected = places.length > 0 && link(count(places.length, "tool"), listAffected);
  const ruleLink = (rule) => el("button.link.rule", { type: "button", onclick: () => listFindings(rule) }, rule);
  return el(
    "li",
    el(`span.pill.${kind}`, label),
    el(
      "div",
      el("p", text),
      reason && el("p.quiet", `${capitalised(reason)}.`),
      rules.length > 0 && el("p.where", rules.map(ruleLink), affected),
    ),
  );
}
