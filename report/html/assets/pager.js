// Long lists, a page at a time, so that the size of the catalog does not slow the page.

const PRINTED_PAGES = 5;

/** Draws items into body with draw(item). Returns the controls, and show(items) to set the list. */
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
    if (!items.length) fill(status, "Nothing matches.");
    else fill(status, !whole && `${number(first + 1)}–${number(end)} of `, count(items.length, noun));
    previous.hidden = next.hidden = whole;
    // A button that is really disabled would lose the keyboard's focus.
    previous.ariaDisabled = first === 0;
    next.ariaDisabled = end === items.length;
  }

  function turn(step) {
    if (first + step < 0 || first + step >= items.length) return;
    first += step;
    render();
    if (body.getBoundingClientRect().top < 0) body.closest("section").scrollIntoView();
  }

  addEventListener("beforeprint", () => render(size * PRINTED_PAGES));
  addEventListener("afterprint", () => render());
  return {
    controls,
    show(shown) {
      [items, first] = [shown, 0];
      render();
    },
  };
}
