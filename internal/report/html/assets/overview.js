// The headline figures, and what a reader must know to trust them.

function showOverview() {
  const targets = new Intl.ListFormat("en-GB").format(data.lint.targets);
  const config = data.config ? `, with the rules and routes of ${data.config}` : "";
  fill(byId("subtitle"), `${count(tools.length, "tool")} on ${count(servers.length, "server")}, checked for ${targets}${config}`);
  const { startup } = data;
  const deferral = startup && `${startup.host} defers these tools. At the start it loads ${startup.loads}: about ${count(startup.tokens, "token")}.`;
  fill(byId("notices"), [deferral, ...data.warnings].map((text) => text && el("li", text)));
  fill(byId("figures"), costFigure(), lazyFigure(), findingsFigure(), effectsFigure());
  fill(byId("method"), method());
}

function figure({ section, label, value, unit, meter, notes }) {
  return el(
    "a.card.headline",
    { href: `#${section}` },
    el("span.label", label),
    el("span.value", el("strong", value), " ", unit),
    meter,
    notes.map((note) => note && el("span.quiet", note)),
  );
}

function costFigure() {
  const { claude, openai } = data.loading.eager.estimates;
  const fits = total <= data.window;
  const ofWindow = total < 2 * data.window ? `${share(total, data.window)} of` : `${(total / data.window).toFixed(1)} times`;
  return figure({
    section: "cost",
    label: data.startup ? "If all were loaded" : "Added to every request",
    value: amount(total),
    unit: "tokens",
    meter: bar([{ kind: fits ? "accent" : "error", value: total }], data.window),
    notes: [`${ofWindow} a window of ${number(data.window)}`, data.model === "o200k" && `Claude ${number(claude)} · OpenAI\u00a0~${number(openai)}`],
  });
}

function lazyFigure() {
  const { search, lazy_pays: pays } = data.loading;
  return figure({
    section: "loading",
    label: "With lazy loading",
    value: amount(search.tokens),
    unit: "tokens",
    meter: bar([{ kind: pays ? "good" : "unknown", value: search.tokens }], total),
    notes: [
      pays ? `${share(total - search.tokens, total)} less than loading all` : "Does not pay for this catalog",
      data.slim_saving > 0 && `Slimmer schemas alone save ${share(data.slim_saving, total)}`,
    ],
  });
}

function findingsFigure() {
  const of = tally(findings, "severity");
  const affected = tools.filter((tool) => tool.findings.length).length;
  const severities = SEVERITIES.filter(of).map((severity) => count(of(severity), severity));
  const segments = SEVERITIES.map((kind) => ({ kind, value: of(kind) }));
  const standing = { kind: failedCriteria ? "error" : "good", value: 1 };
  const isClear = !findings.length && !failedCriteria && !data.lint.baselined;
  return figure({
    section: failedCriteria && !findings.length ? "checklists" : "findings",
    label: data.lint.baselined ? "New findings" : "Findings",
    value: number(findings.length),
    meter: findings.length ? bar(segments, findings.length) : bar([standing], 1),
    notes: [
      isClear ? "Nothing to fix" : severities.join(" · "),
      affected > 0 && `In ${number(affected)} of ${count(tools.length, "tool")}`,
      failedCriteria > 0 && `${count(failedCriteria, "checklist item")} failed`,
      data.lint.baselined > 0 && `${number(data.lint.baselined)} accepted in the baseline`,
    ],
  });
}

function effectsFigure() {
  const of = tally(tools, "effect");
  const list = (effects) => effects.map((effect) => `${number(of(effect))} ${effect}`).join(" · ");
  return figure({
    section: "effects",
    label: "Destructive or undeclared",
    value: number(of("destructive") + of("undeclared")),
    unit: `of ${count(tools.length, "tool")}`,
    meter: bar(EFFECTS.map((kind) => ({ kind, value: of(kind) })), tools.length),
    notes: [list(EFFECTS.slice(2)), list(EFFECTS.slice(0, 2))],
  });
}

function method() {
  const claude = `Claude figures are for ${data.claude_model}.`;
  return [
    ["o200k", "cl100k"].includes(data.model)
      ? `Tokens are ${data.model} counts of each tool's name, description and input schema as JSON.`
      : `Tokens are ${data.exact ? "" : "estimates of "}what the provider bills (${data.model}).`,
    data.overhead > 0 && ` Totals include ${count(data.overhead, "token")} of overhead that belong to no tool.`,
    ["o200k", "claude"].includes(data.model) && ` ${claude}`,
  ];
}
