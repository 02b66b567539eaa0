// Tools that can be mistaken for one another, side by side.

const GROUP_RULES = ["confusable-tools", "name-collision"];
const SIDE_BY_SIDE = 4;

function showGroups() {
  const section = byId("groups");
  const groups = GROUP_RULES.flatMap((rule) => findings.filter((finding) => finding.rule === rule && finding.tools.length > 1));
  if (data.routes_divide) section.querySelector("header p").append(" Only tools that share a route were compared.");
  if (!groups.length) {
    // A config or a baseline may have kept a pair from being compared or shown.
    const isWhole = !data.config && !data.lint.baselined;
    const among = data.routes_divide ? " among the tools that share a route" : "";
    const text = `No confusable tools were reported${among}.`;
    section.append(isWhole ? allClear(text) : el("p.quiet", text));
    return;
  }
  const body = el("div");
  const server = serverSelect(update);
  const pages = pager({ body, size: 3, noun: "group", draw: (finding) => group(finding, server.chosen()) });

  function update() {
    const on = server.chosen();
    pages.show(groups.filter((finding) => !on || finding.tools.some((tool) => tool.server === on)));
  }

  section.querySelector("header p").append(" A highlighted parameter is one that not all of them take.");
  section.querySelector("header").append(server);
  section.append(pages.around(body));
  keepList("groups", [server], pages, update);
  update();
}

function group(finding, server) {
  const shown = ownFirst(finding.tools, server).slice(0, SIDE_BY_SIDE);
  // A tool whose list was cut short may well take the parameter.
  const differs = (name) => shown.some((tool) => !tool.unlisted && !tool.parameters.includes(name));
  const side = (tool) =>
    el(
      "div.side",
      el("p.title", toolLink(tool, tool.id), pill(tool.effect)),
      el("p.prose.clamped", tool.text.trim() || el("i.quiet", "No description")),
      parameterList(tool, differs),
    );
  return el(
    "article.group",
    el("h3", finding.message),
    quotationOf(finding),
    finding.help && el("p.quiet", `Help: ${finding.help}`),
    el("div.sides", shown.map(side)),
    finding.tools.length > shown.length && link(`List all ${count(finding.tools.length, "tool")}`, () => listTools("In one group", finding.tools)),
  );
}
