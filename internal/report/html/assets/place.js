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

/** Keeps the values of a list's filters with its page. update() applies the filters. */
function keepList(name, filters, pages, update) {
  const restore = ({ values, first }) => {
    filters.forEach((filter, i) => (filter.value = values[i]));
    update();
    pages.turnTo(first);
  };
  keepPlace(name, () => ({ values: filters.map((filter) => filter.value), first: pages.first() }), restore);
}
