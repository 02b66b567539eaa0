// The treemap, its trail back up, and the list beside it.

const LISTED = 10;
// In pixels and square pixels. The label's height follows treemap.css.
const LABEL_HEIGHT = 26;
const SMALLEST_CELL = 60;

/** The nodes from the top down to the one that is open. */
let trail = [];

function showTreemap() {
  const map = byId("map");
  trail = [catalogNode()];
  drawLevel();
  let drawnWidth = map.clientWidth;
  new ResizeObserver(() => {
    if (map.clientWidth && map.clientWidth !== drawnWidth) drawTiles();
    drawnWidth = map.clientWidth;
  }).observe(map);
  byId("cost").addEventListener("keydown", stepInMap);
}

function stepInMap(event) {
  const tile = event.target.closest(".tile");
  const step = { ArrowRight: "next", ArrowDown: "next", ArrowLeft: "previous", ArrowUp: "previous" }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape" && trail.length > 1) {
    openNodes(trail.slice(0, -1));
  } else if (tile && step) {
    event.preventDefault();
    focusTile(tile[`${step}ElementSibling`] ?? tile);
  }
}

/** The map is one stop for the Tab key, and the arrow keys move within it. */
function focusTile(chosen) {
  for (const tile of byId("map").children) tile.tabIndex = tile === chosen ? 0 : -1;
  chosen?.focus();
}

function openNodes(nodes) {
  const left = trail[nodes.length];
  trail = nodes;
  drawLevel();
  const tiles = [...byId("map").children];
  focusTile(tiles.find((tile) => tile.dataset.name === left?.name) ?? tiles[0]);
}

function drawLevel() {
  const node = trail.at(-1);
  const steps = trail.slice(0, -1).map((above, i) => link(above.name, () => openNodes(trail.slice(0, i + 1))));
  const size = `${amount(node.tokens)} tokens` + (node.tool ? "" : ` in ${count(node.children.length, node.noun)}`);
  fill(byId("trail"), el("ol", steps.map((step) => el("li", step)), el("li", { "aria-current": "location" }, el("b", node.name), el("span.quiet", size))));
  fill(byId("map-legend"), node.noun !== "server" && PARTS.map(({ kind, label }) => swatch(kind, label)));
  fill(byId("map-list"), node.tool ? toolSummary(node.tool) : largestOf(node));
  byId("map").ariaLabel = spelled(`${node.name}, ${size}`);
  drawTiles();
}

function largestOf(node) {
  const rows = node.children.slice(0, LISTED).map((child) => ({ label: link(child.name, () => openNodes([...trail, child])), tokens: child.tokens }));
  return [el("h3", `Costliest ${node.noun}s`), ranking(rows, node.tokens)];
}

function toolSummary(tool) {
  return [costliestParameters(tool), toolSavings(tool), el("button", { type: "button", onclick: () => showDetails(tool) }, "Show the details")];
}

function drawTiles() {
  const map = byId("map");
  const whole = { width: map.clientWidth, height: map.clientHeight };
  const hadFocus = map.contains(document.activeElement);
  const nodes = tilesOf(trail.at(-1), whole.width * whole.height);
  const boxes = squarify(nodes.map((node) => node.tokens), whole.width, whole.height);
  fill(map, nodes.map((node, i) => tile(node, boxes[i], whole)));
  map.firstChild?.setAttribute("tabindex", 0);
  if (hadFocus) map.firstChild?.focus({ preventScroll: true });
}

/** Positions are in percent, so that the map also fits a printed page. */
function placed(box, whole) {
  const percent = (length, of) => `${(100 * length) / of}%`;
  return {
    left: percent(box.x, whole.width),
    top: percent(box.y, whole.height),
    width: percent(box.width, whole.width),
    height: percent(box.height, whole.height),
  };
}

function tile(node, box, whole) {
  const above = trail.at(-1);
  const label = `${node.name}: ${amount(node.tokens)} tokens, ${share(node.tokens, above.tokens)} of ${above.name}`;
  const onclick = () => (node.kind ? showDetails(above.tool) : openNodes([...trail, node]));
  const style = { ...placed(box, whole), "--hue": node.hue ?? 0 };
  const element = el("button.tile", { type: "button", tabindex: -1, title: label, "aria-label": label, style, onclick });
  element.dataset.name = node.name;
  if (node.kind) element.classList.add("part", node.kind);
  if (node.tool) element.classList.add("tool");
  if (node.gathered) element.classList.add("gathered");
  if (box.width < 34 || box.height < 22) return element;

  const name = el("span.name", node.name);
  const cost = el("span.cost", amount(node.tokens), node.kind && ` · ${share(node.tokens, above.tokens)}`);
  if (node.kind || node.tool) {
    return fill(element, name, box.height > 48 && cost, node.tool && box.height > 36 && bar(partsOf(node.tool), node.tokens));
  }
  const inside = { width: box.width, height: box.height - LABEL_HEIGHT };
  return fill(element, el("span.label", name, box.width > 7 * node.name.length + 76 && cost), inside.height > 14 && cells(node, inside));
}

/** A preview of what a tile holds. A pointer can go straight to a cell that is large enough to have a name. */
function cells(node, inside) {
  const least = (SMALLEST_CELL * node.tokens) / (inside.width * inside.height);
  const shown = node.children.filter((child) => child.tokens >= least);
  const rest = node.tokens - sum(shown, (child) => child.tokens);
  const boxes = squarify([...shown.map((child) => child.tokens), rest].filter(Boolean), inside.width, inside.height);
  const cell = (box, i) => {
    const child = shown[i];
    const style = placed(box, inside);
    if (!child) return el("span.cell.rest", { style });
    if (box.width < 64 || box.height < 26) return el("span.cell", { style });
    const onclick = (event) => {
      event.stopPropagation();
      openNodes([...trail, node, child]);
    };
    const title = `${child.name}: ${amount(child.tokens)} tokens`;
    return el("span.cell.named", { style, title, onclick }, el("span.name", child.name), box.height > 46 && el("span.cost", amount(child.tokens)));
  };
  return el("span.cells", boxes.map(cell));
}
