// The reader's controls. Whatever the page already holds is shown or hidden at once, which is all
// that the static site has; for anything else the form goes to the server.
(() => {
  const SLOTS = 24; // as many as lesson.css defines
  const all = (selector) => [...document.querySelectorAll(`#reader ${selector}`)];
  const form = () => document.getElementById("reader-form");

  function setNumberedClass(element, name, number) {
    element.className = element.className.replace(new RegExp(`${name}-\\d+`), `${name}-${number}`);
  }

  function rankAndMethod(pickId) {
    const [, rank, method] = pickId.match(/^(\d+):(.*)/);
    return [Number(rank), method];
  }

  function showConcepts(compared, top) {
    for (const concept of all("[data-concept]")) {
      const [rank, method] = rankAndMethod(concept.dataset.concept);
      concept.hidden = rank > top || (!!compared && method !== compared);
    }
  }

  function showPicks(methods, top) {
    for (const pick of all("[data-pick]")) {
      const [rank, method] = rankAndMethod(pick.dataset.pick);
      const slot = methods.indexOf(method);
      pick.classList.toggle("off", slot < 0 || rank > top);
      if (slot >= 0) setNumberedClass(pick, "slot", slot % SLOTS);
    }
    setNumberedClass(document.getElementById("lesson"), "lanes", methods.length);
  }

  function showRows(methods) {
    for (const head of all("th[data-method]")) {
      const hidden = !methods.includes(head.dataset.method);
      for (const row of all(".picks tr:not(.more)")) row.cells[head.cellIndex].hidden = hidden;
    }
    const picked = new Set();
    for (const row of all("[data-row]")) {
      const isPicked = row.classList.toggle("picked", !!row.querySelector(".pick:not(.off)"));
      row.hidden = !isPicked && !row.closest(".subjects");
      if (isPicked) picked.add(row.dataset.row);
    }
    for (const mark of all("[data-gold]")) {
      mark.classList.toggle("missed", !mark.dataset.gold.split(" ").every((row) => picked.has(row)));
    }
  }

  function apply() {
    const view = new FormData(form());
    const [compared, top] = [view.get("compare"), view.get("top")];
    const methods = compared ? [compared] : view.getAll("show").filter(Boolean);
    document.getElementById("reader").classList.toggle("comparing", !!compared);
    const limit = top === "all" ? Infinity : Number(top);
    showPicks(methods, limit);
    showConcepts(compared, limit);
    showRows(methods);
    for (const scores of all("[data-top]")) scores.hidden = scores.dataset.top !== top;
  }

  // The address with the choices that were made on this page.
  function withView(address) {
    const url = new URL(address, location.href);
    const current = new URLSearchParams(location.search);
    for (const name of ["top", "show", "compare", "match"]) {
      url.searchParams.delete(name);
      for (const value of current.getAll(name)) url.searchParams.append(name, value);
    }
    return url.href;
  }

  function remember(name) {
    const url = new URL(location.href);
    const values = new FormData(form()).getAll(name);
    url.searchParams.delete(name);
    for (const value of values.length > 1 ? values.filter(Boolean) : values) {
      if (value || name === "show") url.searchParams.append(name, value);
    }
    history.replaceState(null, "", url);
  }

  // The static site has no server to read the address, so the page does.
  function recall() {
    const query = new URLSearchParams(location.search);
    for (const control of all("[form=reader-form][name]:not([type=hidden])")) {
      const values = query.getAll(control.name);
      const choices = control.options ?? [control];
      for (const choice of choices) {
        const state = control.options ? "selected" : "checked";
        if (values.includes(choice.value)) choice[state] = true;
        else if (values.length && control.type === "checkbox") choice[state] = false;
      }
    }
    apply();
  }

  document.addEventListener("change", ({ target }) => {
    if (target.getAttribute("form") !== "reader-form") return;
    if (target.name === "show" && form().elements.compare) {
      form().elements.compare.value = "";
      remember("compare");
    }
    remember(target.name);
    if (target.type === "radio" && !("held" in target.dataset)) form().requestSubmit();
    else apply();
  });

  for (const type of ["click", "auxclick", "contextmenu"]) {
    document.addEventListener(type, ({ target }) => {
      const link = target.closest("a[data-keeps-view]");
      if (link) link.href = withView(link.href);
    });
  }
  document.addEventListener("reader:leave", ({ detail }) => location.assign(withView(detail)));

  if (!window.htmx && all(".reader-controls").length) recall();
})();
