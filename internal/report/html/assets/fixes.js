// The fixes of a finding, with the edits that they make to files.

const SHOWN_FIXES = 5;

/** What it takes to make each kind of fix, with the easiest first. */
const FIX_KINDS = {
  safe: () => ["with ", el("code", "lint --fix")],
  unsafe: () => ["with ", el("code", "lint --fix --unsafe-fixes")],
  in_source: () => "in the source already: build the server, or pull its snapshot, again",
  manual: () => "by hand",
};

/** Gives one entry for each kind of fix that a finding has. */
function fixViews(finding, isOpen) {
  const byKind = Map.groupBy(finding.fixes.map((place) => data.lint.fixes[place]), (fix) => fix.kind);
  const kinds = Object.keys(FIX_KINDS).filter((kind) => byKind.has(kind));
  return kinds.map((kind) => fixView(byKind.get(kind), isOpen));
}

function fixView(fixes, isOpen) {
  const [first] = fixes;
  const isAlone = fixes.length === 1;
  const summary = [isAlone ? `Fix: ${first.message}, ` : `${number(fixes.length)} fixes, `, FIX_KINDS[first.kind]()];
  if (isAlone && !first.hunks && !first.paste) return el("p.fix", summary);

  // Many tools often need the same fix by hand.
  const distinct = [...new Map(fixes.map((fix) => [JSON.stringify(fix), fix])).values()];
  const entry = (fix) => [!isAlone && el("p", capitalised(fix.message)), editsOf(fix)];
  return el(
    "details.fix",
    { open: isOpen ? "" : undefined },
    el("summary", summary),
    distinct.slice(0, SHOWN_FIXES).map(entry),
    distinct.length > SHOWN_FIXES && el("p.quiet", "There are more. Open a tool to see its own."),
  );
}

function editsOf({ hunks = [], unlisted, paste }) {
  return [
    hunks.map(hunkView),
    unlisted && el("p.quiet", `And ${count(unlisted, "more change")}.`),
    paste && el("pre.diff", el("span", paste)),
  ];
}

function hunkView({ place, removed = [], added = [] }) {
  return el(
    "pre.diff",
    el("span.quiet", place),
    removed.map((line) => el("del", `-${line}`)),
    added.map((line) => el("ins", `+${line}`)),
  );
}
