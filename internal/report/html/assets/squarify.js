// The squarified treemap layout of Bruls, Huizing and van Wijk.

// Boxes hold names, so the best one is this much wider than it is tall.
const STRETCH = 1.7;

/** Divides a rectangle among positive values, largest first. Returns a box for each. */
function squarify(values, { x = 0, y = 0, width, height }) {
  const free = { x: x / STRETCH, y, width: width / STRETCH, height };
  const scale = (free.width * height) / sum(values, (value) => value);
  const areas = values.map((value) => value * scale);
  const boxes = [];
  while (boxes.length < areas.length) {
    const upright = free.width >= free.height;
    const side = upright ? free.height : free.width;
    const row = nextRow(areas, boxes.length, side);
    const thickness = sum(row, (area) => area) / side;
    let offset = 0;
    for (const area of row) {
      const length = area / thickness;
      if (upright) boxes.push({ x: free.x, y: free.y + offset, width: thickness, height: length });
      else boxes.push({ x: free.x + offset, y: free.y, width: length, height: thickness });
      offset += length;
    }
    free[upright ? "x" : "y"] += thickness;
    free[upright ? "width" : "height"] -= thickness;
  }
  return boxes.map((box) => ({ ...box, x: box.x * STRETCH, width: box.width * STRETCH }));
}

/** Takes areas from start for as long as each brings the row's boxes nearer to squares. */
function nextRow(areas, start, side) {
  const worstRatio = (row) => {
    const squared = (sum(row, (area) => area) / side) ** 2;
    return Math.max(Math.max(...row) / squared, squared / Math.min(...row));
  };
  let end = start + 1;
  while (end < areas.length && worstRatio(areas.slice(start, end + 1)) <= worstRatio(areas.slice(start, end))) end++;
  return areas.slice(start, end);
}
