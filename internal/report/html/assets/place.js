// The reader's place, kept in the browser's history, so that Back and reloading return to it.

/** The parts of the page that have a state, by name. */
const views = {};
let isRestoring = false;

/** Registers a part of the page. save() gives its state as JSON, and restore(state) brings that back. */
function keepPlace(name, save, restore) {
  views[name] = { save, restore };
}

/** Writes the present state over this entry of the history. */
function notePlace() {
  if (isRestoring) return;
  const state = Object.fromEntries(Object.entries(views).map(([name, { save }]) => [name, save()]));
  try {
    history.replaceState(state, "");
  } catch {
    // Browsers limit how often a page may do this, and a sandboxed viewer may not at all.
  }
}

/** Does something that Back should undo. */
function goOn(action) {
  notePlace();
  try {
    history.pushState(history.state, "");
  } catch {
    // As in notePlace.
  }
  action();
  notePlace();
}

/** Only what differs is drawn again, so the rest keeps its focus. */
function restorePlace() {
  const { state } = history;
  isRestoring = true;
  for (const [name, { save, restore }] of Object.entries(views)) {
    if (state && name in state && JSON.stringify(state[name]) !== JSON.stringify(save())) restore(state[name]);
  }
  isRestoring = false;
  notePlace();
}

/** Back returns the keyboard's focus to the control that was left, known by its rank in the nearest named element. */
function keepFocus() {
  const controlsOf = (area) => [...area.querySelectorAll("a, button, input, select, summary")];
  const save = () => {
    const area = document.activeElement?.closest("[id]");
    return area ? { area: area.id, rank: controlsOf(area).indexOf(document.activeElement) } : null;
  };
  const restore = (focus) => {
    const area = focus && byId(focus.area);
    if (area) (controlsOf(area)[focus.rank] ?? area).focus({ preventScroll: true });
    else document.activeElement?.blur();
  };
  keepPlace("focus", save, restore);
  for (const anchor of document.querySelectorAll("a")) anchor.addEventListener("click", notePlace);
}

/** Keeps the values of a list's filters with its page. update() applies the filters. */
function keepList(name, filters, pages, update) {
  const restore = ({ values, first }) => {
    filters.forEach((filter, i) => {
      filter.value = values[i];
      // The report may have been written again, without the server or the rule that was chosen.
      if (filter.selectedIndex === -1) filter.selectedIndex = 0;
    });
    update();
    pages.turnTo(first);
  };
  keepPlace(name, () => ({ values: filters.map((filter) => filter.value), first: pages.first() }), restore);
}
