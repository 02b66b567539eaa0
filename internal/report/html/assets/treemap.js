// The treemap, its trail back up, and the list beside it.

const LISTED = 10;
const SMALLEST_BLOCK_SHARE = 0.08;
// In pixels, as in treemap.css.
const LABEL_HEIGHT = 26;
const LINE_HEIGHT = 16;
// In square pixels.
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
  keepPlace("map", () => trail.slice(1).map((node) => node.name), followNames);
}

/** Opens nodes by name, as far as they exist: which tiles are gathered depends on the size of the window. */
function followNames(names) {
  const map = byId("map");
  trail = trail.slice(0, 1);
  for (const name of names) {
    const above = trail.at(-1);
    const node = [...above.children, ...tilesOf(above, map.clientWidth * map.clientHeight)].find((child) => child.name === name);
    if (!node) break;
    trail.push(node);
  }
  drawLevel();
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
  goOn(() => (trail = nodes));
  drawLevel();
  const tiles = [...byId("map").children];
  focusTile(tiles.find((tile) => tile.dataset.name === left?.name) ?? tiles[0]);
}

const opener = (name, nodes) => el("button.link", { type: "button", title: name, onclick: () => openNodes(nodes) }, name);

function drawLevel() {
  const node = trail.at(-1);
  const steps = trail.slice(0, -1).map((above, i) => opener(above.name, trail.slice(0, i + 1)));
  const size = `${amount(node.tokens)} tokens` + (node.tool ? "" : ` in ${count(node.children.length, node.noun)}`);
  const here = el("li", { "aria-current": "location" }, el("b", node.name), el("span.quiet", size));
  fill(byId("trail"), el("ol", steps.map((step) => el("li", step)), here));
  fill(byId("map-legend"), node.noun !== "server" && PARTS.map(({ kind, label }) => swatch(kind, label)));
  fill(byId("map-list"), node.tool ? toolSummary(node.tool) : largestOf(node));
  byId("map").ariaLabel = spelled(`${node.name}, ${size}`);
  drawTiles();
}

function largestOf(node) {
  const row = (path) => ({ label: opener(path.at(-1).name, [...trail, ...path]), value: path.at(-1).tokens });
  const list = (noun, paths) => [el("h3", `Costliest ${noun}s`), ranking(paths.map(row), node.tokens)];
  const children = list(node.noun, node.children.slice(0, LISTED).map((child) => [child]));
  const room = LISTED - 1 - node.children.length;
  if (node.noun !== "server" || room < 3) return children;
  const below = node.children.flatMap((server) => server.children.slice(0, room).map((tool) => [server, tool]));
  return [children, list("tool", below.sort((a, b) => b[1].tokens - a[1].tokens).slice(0, room))];
}

function toolSummary(tool) {
  return [costliestParameters(tool), toolSavings(tool), el("button", { type: "button", onclick: () => showDetails(tool) }, "Show the details")];
}

function drawTiles() {
  const map = byId("map");
  const whole = { width: map.clientWidth, height: map.clientHeight };
  const hadFocus = map.contains(document.activeElement);
  const blocks = blocksOf(tilesOf(trail.at(-1), whole.width * whole.height));
  const areas = squarify(blocks.map((nodes) => sum(nodes, tokensOf)), whole);
  fill(map, blocks.map((nodes, b) => squarify(nodes.map(tokensOf), areas[b]).map((box, i) => tile(nodes[i], box, whole))));
  map.firstChild?.setAttribute("tabindex", 0);
  if (hadFocus) map.firstChild?.focus({ preventScroll: true });
}

/** The layout needs falling sizes, so gathered tiles get a block of their own, unless that would be a sliver. */
function blocksOf(nodes) {
  const blocks = [nodes.filter((node) => !node.gathered), nodes.filter((node) => node.gathered)];
  const isRoomy = (block) => sum(block, tokensOf) > SMALLEST_BLOCK_SHARE * sum(nodes, tokensOf);
  return blocks.every(isRoomy) ? blocks : [nodes.toSorted((a, b) => b.tokens - a.tokens)];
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
  const element = el("button.tile", { type: "button", tabindex: -1, title: label, style, onclick });
  element.dataset.name = node.name;
  if (node.kind) element.style.background = tint(node.kind);
  if (node.tool) element.style.background = bands(node.tool);
  if (node.tool) element.classList.add("tool");
  if (node.gathered) element.classList.add("gathered");
  if (box.width < (node.tool ? 62 : 44) || box.height < 24) return element;

  if (node.kind) return fill(element, caption(node, box, ` · ${share(node.tokens, above.tokens)}`));
  if (node.tool) return fill(element, caption(node, box));
  const name = el("span.name", node.name);
  const cost = el("span.cost", amount(node.tokens));
  const inside = { width: box.width, height: box.height - LABEL_HEIGHT };
  return fill(element, el("span.label", name, box.width > 7 * node.name.length + 76 && cost), inside.height > 14 && cells(node, inside));
}

const tint = (kind) => `color-mix(in srgb, var(--${kind}) 32%, var(--card))`;

/** Divides a tool's tile among its parts, from left to right. */
function bands(tool) {
  let end = 0;
  const stops = partsOf(tool).map(({ kind, value }) => `${tint(kind)} 0 ${(end += (100 * value) / tool.tokens)}%`);
  return `linear-gradient(to right, ${stops.join(", ")})`;
}

/** A name on as many lines as the box has room for, broken between its words, and the cost below it. */
function caption(node, box, remark) {
  const lines = Math.floor((box.height - 8) / LINE_HEIGHT);
  const words = node.name.split(/(?<=[_./])|(?<=[a-z])(?=[A-Z])/).map((word) => [word, el("wbr")]);
  const name = lines > 2 ? el("span.wrapped", { style: { "-webkit-line-clamp": lines - 1 } }, words) : el("span.name", node.name);
  return el("span.caption", name, lines > 1 && el("span.cost", amount(node.tokens), remark));
}

/** A preview of what a tile holds. A pointer can go straight to a cell that is large enough to have a name. */
function cells(node, inside) {
  const least = (SMALLEST_CELL * node.tokens) / (inside.width * inside.height);
  const shown = node.children.filter((child) => child.tokens >= least);
  const rest = node.tokens - sum(shown, tokensOf);
  const boxes = squarify([...shown.map(tokensOf), rest].filter(Boolean), inside);
  const cell = (box, i) => {
    const child = shown[i];
    const style = placed(box, inside);
    if (!child) return el("span.cell.rest", { style });
    if (box.width < 56 || box.height < 24) return el("span.cell", { style });
    const onclick = (event) => {
      event.stopPropagation();
      openNodes([...trail, node, child]);
    };
    const title = `${child.name}: ${amount(child.tokens)} tokens`;
    return el("span.cell.named", { style, title, onclick }, caption(child, box));
  };
  return el("span.cells", { "aria-hidden": true }, boxes.map(cell));
}
