// The findings, worst first, with their filters.

const NAMED_TOOLS = 3;
const RANKED_RULES = 15;

function showFindings() {
  const section = byId("findings");
  const { ignored, baselined } = data.lint;
  const omitted = [
    ignored && `${number(ignored)} ignored in the config`,
    baselined && `${number(baselined)} accepted in the baseline`,
  ].filter(Boolean);
  if (omitted.length) section.querySelector("header p").append(` Not shown: ${omitted.join(", ")}.`);
  if (!findings.length) {
    section.append(allClear(`No findings in ${count(tools.length, "tool")}.`));
    return;
  }

  const ofSeverity = tally(findings, "severity");
  const ofRule = tally(findings, "rule");
  const rules = Object.keys(data.lint.rules).sort((a, b) => ofRule(b) - ofRule(a));
  const query = searchBox("Search findings", update);
  const labelled = (values, of) => values.map((value) => [value, `${value} (${number(of(value))})`]);
  const severity = select("Severity", [["", "All severities"], ...labelled(SEVERITIES.filter(ofSeverity), ofSeverity)], update);
  const rule = select("Rule", [["", "All rules"], ...labelled(rules, ofRule)], update);
  const server = serverSelect(update);
  const about = el("p.verdict");
  const body = el("ul.findings");
  const pages = pager({ body, size: 10, noun: "distinct finding", draw: (finding) => findingItem(finding, subjectOf(finding)) });

  function update() {
    const matches = matcher(query.value, (f) => [f.rule, f.message, f.help, f.place, f.server?.name, ...f.tools.map((tool) => tool.id)]);
    const on = server.chosen();
    const isOnServer = (f) => !on || f.server === on || f.tools.some((tool) => tool.server === on);
    const isChosen = (f) => ["", f.severity].includes(severity.value) && ["", f.rule].includes(rule.value);
    const doc = data.lint.rules[rule.value];
    fill(about, doc && [el("b", withCode(doc.summary)), " ", withCode(doc.why)]).hidden = !doc;
    pages.show(withoutRepeats(findings.filter((f) => isChosen(f) && isOnServer(f) && matches(f))));
  }

  function choose(id) {
    rule.value = rule.value === id ? "" : id;
    update();
  }

  const worst = (id) => findings.find((f) => f.rule === id).severity;
  const commonest = rules.slice(0, RANKED_RULES).map((id) => ({ label: link(id, () => choose(id)), value: ofRule(id), kind: worst(id) }));
  const side = el("div.side-list", el("h3", "Commonest rules"), ranking(commonest, findings.length, number));
  section.append(el("div.filters", query, severity, rule, server), el("div.with-list", el("div", about, body, pages.controls), side));
  update();
}

/** Makes one entry of the findings that say the same thing about different tools. */
function withoutRepeats(list) {
  const wording = (f) => (f.tools.length ? JSON.stringify([f.rule, f.severity, f.message, f.help]) : f);
  const merged = (same) => ({ ...same[0], tools: [...new Set(same.flatMap((f) => f.tools))], place: `${number(same.length)} times` });
  return [...Map.groupBy(list, wording).values()].map((same) => (same.length === 1 ? same[0] : merged(same)));
}

/** The rules' own documentation puts code between backquotes. */
const withCode = (text) => text.split("`").map((piece, i) => (i % 2 ? el("code", piece) : piece));

function subjectOf(finding) {
  if (!finding.tools.length) return el("span", finding.server?.name ?? "The catalog");
  const others = finding.tools.length - NAMED_TOOLS;
  return [
    finding.tools.slice(0, NAMED_TOOLS).map((tool) => toolLink(tool, tool.id)),
    others > 0 && link(`and ${number(others)} more`, () => listTools(`With this ${finding.rule} finding`, finding.tools)),
  ];
}

function findingItem(finding, subject) {
  return el(
    "li",
    pill(finding.severity),
    el(
      "div",
      el("p.message", finding.message),
      finding.help && el("p.quiet", `Help: ${finding.help}`),
      el("p.where", el("span.rule", finding.rule), subject, finding.place && el("span.quiet", finding.place)),
    ),
  );
}
