// Everything about one tool, in a dialog.

const DETAILED_FINDINGS = 50;

const EFFECT_SOURCES = {
  config: "Set in the config.",
  meta: "Declared in the tool's _meta.",
  annotations: "Declared by the tool's annotations.",
  inferred: "Raised above what the tool declares.",
  none: "Nobody declared an effect.",
};

function toolLink(tool, label) {
  return el("button.link.tool-name", { type: "button", "aria-haspopup": "dialog", onclick: () => showDetails(tool) }, label);
}

/** The tool that the dialog shows, or undefined. */
let detailed;

function offerDetails() {
  const dialog = byId("details");
  const restore = (key) => {
    if (toolsByKey.has(key)) return drawDetails(toolsByKey.get(key));
    detailed = undefined;
    dialog.close();
  };
  keepPlace("details", () => detailed?.key ?? null, restore);
  // Closing takes back the step that opening added to the history.
  dialog.addEventListener("close", () => {
    if (detailed && !dialog.open && history.state?.details === detailed.key) history.back();
  });
  closeOnBackdrop(dialog);
}

/** A click outside the dialog closes it. The rest of a double click that opened it does nothing, wherever it lands. */
function closeOnBackdrop(dialog) {
  let beganInDialog = false;
  let isOnBackdrop = false;
  const isLeftOver = (event) => event.detail > 1 && !beganInDialog;
  const notePress = (event) => {
    if (event.detail === 1) beganInDialog = dialog.open;
    if (!dialog.open) return;
    if (isLeftOver(event)) event.preventDefault();
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    isOnBackdrop = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
  };
  const onClick = (event) => {
    if (isLeftOver(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (isOnBackdrop && event.target === dialog) {
      dialog.close();
    }
  };
  addEventListener("mousedown", notePress);
  dialog.addEventListener("click", onClick, { capture: true });
}

const showDetails = (tool) => goOn(() => drawDetails(tool));

function drawDetails(tool) {
  const dialog = byId("details");
  detailed = tool;
  const unshown = tool.findings.length - DETAILED_FINDINGS;
  fill(
    dialog,
    el("button.close", { type: "button", onclick: () => dialog.close() }, "Close"),
    el("header", el("p.quiet", tool.server.name), el("h2.tool-name", { id: "details-heading" }, tool.name)),
    el("p", pill(tool.effect), " ", EFFECT_SOURCES[tool.source], tool.evidence && ` Its text suggests ${tool.inferred}: ${tool.evidence}.`),
    el("h3", tool.cut ? "Start of the description" : "Description"),
    el("p.prose", tool.text.trim() || el("i.quiet", "None")),
    el("h3", "Parameters"),
    parameterList(tool, () => false),
    tool.nested.length > 0 &&
      el("details", el("summary", "Nested parameters"), el("ul.parameters", tool.nested.map((path) => el("li", el("span", path))))),
    el(
      "div.pair",
      el("div", el("h3", `${amount(tool.tokens)} tokens`), ranking(partsOf(tool), tool.tokens)),
      el("div", costliestParameters(tool), toolSavings(tool)),
    ),
    tool.findings.length > 0 && [
      el("h3", count(tool.findings.length, "finding")),
      el("ul.findings", tool.findings.slice(0, DETAILED_FINDINGS).map((finding) => findingItem(finding, undefined, true))),
      unshown > 0 && el("p.quiet", `Search the findings for this tool to see ${number(unshown)} more.`),
    ],
  );
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

function parameterList(tool, isHighlighted) {
  if (!tool.parameters.length) return el("p.quiet", "No parameters");
  const item = (name, i) =>
    el("li", el(isHighlighted(name) ? "mark" : "span", name, i < tool.required.length && el("abbr", { title: "required" }, "*")));
  const others = tool.unlisted > 0 && el("li.quiet", `and ${number(tool.unlisted)} more`);
  return el("ul.parameters", { "aria-label": "Parameters" }, tool.parameters.map(item), others);
}

function costliestParameters(tool) {
  const rows = tool.costliest.map((label, i) => ({ label, value: tool.costs[i] }));
  return rows.length > 0 && [el("h3", "Costliest parameters"), ranking(rows, tool.tokens)];
}

function toolSavings(tool) {
  const causes = data.savings.filter(({ cause }) => tool.savings[cause]);
  const rows = causes.map(({ cause, label }) => ({ label: capitalised(label), value: tool.savings[cause], kind: "good" }));
  return rows.length > 0 && [el("h3", "Savings"), ranking(rows, tool.tokens)];
}
