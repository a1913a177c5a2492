// What every page shares. It runs before the first paint, so that the chosen theme never flashes.
(() => {
  const root = document.documentElement;
  root.classList.add("js");

  document.addEventListener("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
    if (!target.closest("#theme")) return;
    const dark = matchMedia("(prefers-color-scheme: dark)").matches;
    const current = root.dataset.theme ?? (dark ? "dark" : "light");
    localStorage.theme = root.dataset.theme = current === "dark" ? "light" : "dark";
  });

  document.addEventListener("change", ({ target }) => {
    if (target.form?.hasAttribute("data-autosubmit")) target.form.requestSubmit();
  });

  const showTrouble = (shown) => () => (document.getElementById("trouble").hidden = !shown);
  document.addEventListener("htmx:beforeSwap", showTrouble(false));
  document.addEventListener("htmx:sendError", showTrouble(true));
  document.addEventListener("htmx:responseError", showTrouble(true));

  // Last, because a browser that blocks storage throws here.
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
})();
