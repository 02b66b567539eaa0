// Long lists, a page at a time, so that the size of the catalog does not slow the page.

const PRINTED_PAGES = 5;

/**
 * Draws items into body with draw(item). Returns around(list), which puts the controls under the body or its table,
 * show(items) to set the list, and the page's first item.
 */
function pager({ body, size, noun, draw }) {
  let items = [];
  let first = 0;
  const status = el("span", { role: "status" });
  const previous = el("button", { type: "button", "aria-label": `Previous ${noun}s`, onclick: () => turn(-size) }, "Previous");
  const next = el("button", { type: "button", "aria-label": `Next ${noun}s`, onclick: () => turn(size) }, "Next");
  const controls = el("div.pager", status, previous, next);

  function render(length = size) {
    const end = Math.min(first + length, items.length);
    const whole = first === 0 && end === items.length;
    fill(body, items.slice(first, end).map(draw));
    labelCells(body);
    if (!items.length) fill(status, "Nothing matches.");
    else fill(status, !whole && `${number(first + 1)}–${number(end)} of `, count(items.length, noun));
    previous.hidden = next.hidden = whole;
    controls.classList.toggle("paged", !whole);
    // A button that is really disabled would lose the keyboard's focus.
    previous.ariaDisabled = first === 0;
    next.ariaDisabled = end === items.length;
  }

  function turn(step) {
    if (first + step < 0 || first + step >= items.length) return;
    // The buttons stay where they are: a shorter page keeps the height, and they stick to the window's edge under a longer one.
    const frame = frameOf(body);
    frame.style.minHeight = `${frame.offsetHeight}px`;
    first += step;
    render();
    if (frame.getBoundingClientRect().top < document.querySelector(".top").offsetHeight) frame.scrollIntoView();
    notePlace();
  }

  addEventListener("beforeprint", () => {
    render(size * PRINTED_PAGES);
    for (const folded of body.querySelectorAll("details")) folded.open = true;
  });
  addEventListener("afterprint", () => render());
  return {
    around: (list) => el("div.paged-list", list, controls),
    show(shown) {
      [items, first] = [shown, 0];
      frameOf(body).style.minHeight = "";
      render();
      notePlace();
    },
    first: () => first,
    turnTo(place) {
      first = place < items.length ? place : 0;
      render();
    },
  };
}

const frameOf = (body) => body.closest(".scroller") ?? body;

/** Gives each cell of a table its column's name, which a narrow screen shows beside it. */
function labelCells(body) {
  const headings = body.closest("table")?.tHead.rows[0].cells;
  for (const row of headings ? body.rows : []) {
    for (const cell of row.cells) cell.dataset.label = headings[cell.cellIndex].textContent;
  }
}
