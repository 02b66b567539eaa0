// Starts the page. The scripts are joined into one module, with this one last.

/** The page follows the system's theme until the button is pressed. */
function offerThemes() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const reflect = () => (button.ariaPressed = isDark());
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    reflect();
    notePlace();
  });
  // Reloading keeps the theme, and Back does not undo it.
  root.dataset.theme = history.state?.theme ?? "";
  keepPlace("theme", () => root.dataset.theme, () => {});
  system.addEventListener("change", reflect);
  reflect();
}

// These stay hidden where scripts may not run.
for (const element of document.querySelectorAll("[hidden]")) element.hidden = false;

isRestoring = true;
offerThemes();
showOverview();
showTreemap();
showSavings();
showLoading();
showRoutes();
showEffects();
showChecklists();
showFindings();
showGroups();
showTools();
offerDetails();
restorePlace();
// Only now, since loading the page should not move the focus.
keepFocus();
addEventListener("popstate", restorePlace);
