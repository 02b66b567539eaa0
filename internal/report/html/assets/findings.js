// The findings, worst first, with their filters.

const NAMED_TOOLS = 3;
const RANKED_RULES = 15;

const LEFT_OUT = " Its findings are ignored or in the baseline, but a directory's reviewer will still see them.";

/** Shows the findings of one rule. Set by showFindings. */
let listFindings;

function showFindings() {
  const section = byId("findings");
  const { ignored, baselined } = data.lint;
  const omitted = [
    ignored && `${number(ignored)} ignored in the config`,
    baselined && `${number(baselined)} accepted in the baseline`,
  ].filter(Boolean);
  if (omitted.length) section.querySelector("header p").append(` Not shown: ${omitted.join(", ")}.`);
  // A checklist can name rules that have no findings here.
  const rules = Object.keys(data.lint.rules).sort();
  if (!rules.length) {
    section.append(allClear(`No ${baselined ? "new " : ""}findings in ${count(tools.length, "tool")}.`));
    return;
  }

  const query = searchBox("Search findings", update);
  const choices = (values) => values.map((value) => [value, value]);
  const severity = select("Severity", [["", "All severities"], ...choices(SEVERITIES.filter(tally(findings, "severity")))], update);
  const rule = select("Rule", [["", "All rules"], ...choices(rules)], update);
  const server = serverSelect(update);
  const about = el("p.verdict");
  const body = el("ul.findings");
  const side = el("div.side-list");
  const draw = (finding) => findingItem(finding, subjectOf(finding, server.chosen()));
  const pages = pager({ body, size: 10, noun: "distinct finding", draw });

  function update() {
    const matches = matcher(query.value, searchedTexts);
    const on = server.chosen();
    const found = findings.filter((f) => (!on || f.server === on || f.tools.some((tool) => tool.server === on)) && matches(f));
    // Each list counts what choosing from it would show, so it goes by the other filters.
    const ofSeverity = found.filter((f) => ["", f.severity].includes(severity.value));
    const ofRule = found.filter((f) => ["", f.rule].includes(rule.value));
    showCounts(severity, tally(ofRule, "severity"));
    showCounts(rule, tally(ofSeverity, "rule"));
    fill(side, commonestRules(ofSeverity, choose));
    const doc = data.lint.rules[rule.value];
    const isLeftOut = !findings.some((f) => f.rule === rule.value);
    fill(about, doc && [el("b", withCode(doc.summary)), " ", withCode(doc.why), isLeftOut && LEFT_OUT]);
    about.hidden = !doc;
    pages.show(withoutRepeats(ofSeverity.filter((f) => ["", f.rule].includes(rule.value))));
  }

  function choose(id) {
    rule.value = rule.value === id ? "" : id;
    update();
    [...side.querySelectorAll("button")].find((button) => button.textContent === id)?.focus({ preventScroll: true });
  }

  listFindings = (id) =>
    goOn(() => {
      query.value = severity.value = server.value = "";
      rule.value = id;
      update();
      section.focus({ preventScroll: true });
      section.scrollIntoView();
    });

  section.append(el("div.filters", query, severity, rule, server));
  section.append(el("div.with-list", el("div", about, pages.around(body)), side));
  keepList("findings", [query, severity, rule, server], pages, update);
  update();
}

function searchedTexts(finding) {
  const { rule, message, help, place, pointer, server, notes } = finding;
  const reading = notes && `${creditFor(notes)} ${notes.quote}`;
  return [rule, message, help, place, pointer, server?.name, reading, ...finding.tools.map((tool) => tool.id)];
}

function showCounts(list, of) {
  for (const option of [...list.options].slice(1)) option.text = `${option.value} (${number(of(option.value))})`;
}

function commonestRules(list, choose) {
  const byRule = [...Map.groupBy(list, (f) => f.rule)].sort((a, b) => b[1].length - a[1].length).slice(0, RANKED_RULES);
  const row = ([id, found]) => ({ label: link(id, () => choose(id)), value: found.length, kind: found[0].severity });
  return list.length > 0 && [el("h3", "Commonest rules"), ranking(byRule.map(row), list.length, number)];
}

/** Makes one entry of the findings that say the same thing about different tools. */
function withoutRepeats(list) {
  const wording = (f) => (f.tools.length ? JSON.stringify([f.rule, f.severity, f.message, f.help, f.notes]) : f);
  const merged = (same) => {
    const { rule, severity, message, help, notes } = same[0];
    const affected = [...new Set(same.flatMap((f) => f.tools))];
    const fixes = same.flatMap((f) => f.fixes);
    return { rule, severity, message, help, notes, fixes, tools: affected, place: `${number(same.length)} times` };
  };
  return [...Map.groupBy(list, wording).values()].map((same) => (same.length === 1 ? same[0] : merged(same)));
}

/** The rules' own documentation puts code between backquotes. */
const withCode = (text) => text.split("`").map((piece, i) => (i % 2 ? el("code", piece) : piece));

function subjectOf(finding, server) {
  if (!finding.tools.length) return el("span", finding.server?.name ?? "The catalog");
  const others = finding.tools.length - NAMED_TOOLS;
  return [
    ownFirst(finding.tools, server).slice(0, NAMED_TOOLS).map((tool) => toolLink(tool, tool.id)),
    others > 0 && link(`and ${number(others)} more`, () => listTools(`With this ${finding.rule} finding`, finding.tools)),
  ];
}

function findingItem(finding, subject, showsFix) {
  return el(
    "li",
    pill(finding.severity),
    el(
      "div",
      el("p.message", finding.message),
      quotationOf(finding),
      finding.help && el("p.quiet", `Help: ${finding.help}`),
      el("p.where", el("span.rule", finding.rule), subject, [finding.pointer, finding.place].map((at) => at && el("span.quiet", at))),
      fixViews(finding, showsFix),
    ),
  );
}

const creditFor = (notes) => `From the notes of ${notes.model}`;

/** Marks a finding as a language model's, with the tool's own words on which it rests. */
function quotationOf({ notes }) {
  if (!notes) return undefined;
  const quotation = notes.quote && [el("span.quiet", ", quoting "), el("q", notes.quote)];
  return el("p.from-notes", el("span.quiet", creditFor(notes)), quotation);
}
