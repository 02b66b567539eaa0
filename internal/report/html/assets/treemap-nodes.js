// What the treemap shows. A node has a name, tokens, a colour, and children that are each a `noun`.

const HUES = [255, 185, 300, 70, 150, 20, 220, 340, 110, 45];
// In square pixels: a smaller tile would be hard to hit, or to tell what it holds.
const SMALLEST_TILE = { server: 2400, tool: 900 };
const LARGEST_REST_SHARE = 0.4;
const RANGES = 8;

const tokensOf = (node) => node.tokens;

function catalogNode() {
  const children = servers.filter((server) => server.tools.length).map((server, i) => serverNode(server, HUES[i % HUES.length]));
  return children.length === 1 ? children[0] : parentNode("All servers", "server", children, HUES[0]);
}

function parentNode(name, noun, children, hue) {
  return { name, noun, children, hue, tokens: sum(children, tokensOf) };
}

function serverNode(server, hue) {
  return parentNode(server.name, "tool", server.tools.map((tool) => toolNode(tool, hue)), hue);
}

function toolNode(tool, hue) {
  return {
    name: tool.name,
    noun: "part",
    tokens: tool.tokens,
    hue,
    tool,
    get children() {
      const parts = partsOf(tool).map(({ kind, label, value }) => ({ name: label, tokens: value, kind }));
      return parts.sort((a, b) => b.tokens - a.tokens);
    },
  };
}

/** Returns the children to draw in an area, with those too small to see gathered into nodes that open in turn. */
function tilesOf(node, area) {
  const children = node.children.filter((child) => child.tokens > 0);
  const large = children.filter((child) => (child.tokens / node.tokens) * area >= SMALLEST_TILE[node.noun]);
  const rest = children.slice(large.length);
  if (node.tool || rest.length < 2) return children;

  const gather = (name, members) => ({ ...parentNode(name, node.noun, members, node.hue), gathered: true });
  const all = gather(count(rest.length, `smaller ${node.noun}`), rest);
  if (all.tokens <= LARGEST_REST_SHARE * node.tokens) return [...large, all];

  // One tile for nearly everything would open to the same picture again, so split it by rank.
  const size = Math.ceil(rest.length / RANGES);
  const ranges = [];
  for (let start = 0; start < rest.length; start += size) {
    const members = rest.slice(start, start + size);
    const skipped = (node.skipped ?? 0) + large.length + start;
    const name = `${node.noun}s ${number(skipped + 1)}–${number(skipped + members.length)}`;
    ranges.push(members.length === 1 ? members[0] : { ...gather(name, members), skipped });
  }
  return [...large, ...ranges];
}
