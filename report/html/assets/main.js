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
  });
  system.addEventListener("change", reflect);
  reflect();
}

// These stay hidden where scripts may not run.
for (const element of document.querySelectorAll("[hidden]")) element.hidden = false;

offerThemes();
showOverview();
showTreemap();
showSavings();
showLoading();
showRoutes();
showEffects();
showFindings();
showGroups();
showTools();
