// Keys for the anomaly queue and subject review. A key presses the control that names it in
// data-key: one in the row in hand (data-row), or else one outside every row.
(() => {
  const MOVES = { j: 1, k: -1, ArrowDown: 1, ArrowUp: -1 };
  const rows = () => [...document.querySelectorAll("[data-row]")];
  const rowInHand = () => document.activeElement.closest("[data-row]");
  const textField = () => document.activeElement.closest("input[type=text], input[type=search], select");

  let place = null; // the row to come back to
  let waiting = null; // keys pressed while an answer is on its way

  function remember(row) {
    if (!row) return;
    const list = row.parentElement;
    place = { name: row.dataset.row, list: list.className, within: [...list.children].indexOf(row) };
  }

  // The same row if it is still in its list, or else the one that took its place there.
  function comeBack(options) {
    const list = rows().filter((row) => row.parentElement.className === place?.list);
    const row = list.find(({ dataset }) => dataset.row === place.name) ?? list[place?.within] ?? list.at(-1);
    (row ?? rows()[0] ?? document.querySelector("[data-focus]"))?.focus(options);
  }

  function act(key) {
    const row = rowInHand();
    if (key === "Escape") {
      for (const editor of document.querySelectorAll(".reword[open]")) editor.open = false;
      comeBack();
      return true;
    }
    if (textField()) return false;
    if (key in MOVES && (row || key.length === 1)) {
      const next = rows()[row ? rows().indexOf(row) + MOVES[key] : 0];
      next?.focus();
      return Boolean(next);
    }
    const controls = [...document.querySelectorAll("[data-key]")].filter(({ dataset }) => dataset.key === key);
    const control = controls.find((each) => [row, null].includes(each.closest("[data-row]")));
    if (control?.matches("input")) control.focus();
    else control?.click();
    return Boolean(control);
  }

  function replay(key) {
    const field = textField();
    if (field && key === "Enter") field.form.requestSubmit();
    else if (field && key.length === 1) field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
    else act(key.length === 1 ? key.toLowerCase() : key);
  }

  document.addEventListener("keydown", (event) => {
    // Many keyboards need AltGr, which reports itself as Ctrl and Alt, for the brackets.
    if (event.metaKey || event.ctrlKey !== event.altKey || event.key === "Tab") return;
    if (event.repeat && !(event.key in MOVES)) return; // a held key must not answer a whole deck
    if (waiting) waiting.push(event.key);
    else if (!act(event.key.length === 1 ? event.key.toLowerCase() : event.key)) return;
    event.preventDefault();
  });

  document.addEventListener("focusin", () => remember(rowInHand()));

  document.addEventListener("click", (event) => {
    const editor = event.target.closest(".reword > summary")?.parentElement;
    if (!editor) return;
    event.preventDefault();
    editor.open = !editor.open;
    const field = editor.querySelector("[name=wording]");
    if (editor.open) field.select();
    (editor.open ? field : editor.closest("[data-row]")).focus();
  });

  document.addEventListener("change", ({ target }) => {
    const all = target.form?.querySelector("[data-ticks]");
    if (target === all) {
      for (const box of target.form.querySelectorAll(`[name=${all.dataset.ticks}]`)) box.checked = all.checked;
    } else if (all && target.name === all.dataset.ticks) all.checked = false;
  });

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.requestConfig.verb === "post") waiting = [];
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) waiting = null;
  });
  document.addEventListener("htmx:afterSettle", () => {
    if (!waiting) return;
    const keys = waiting;
    waiting = null;
    const refusal = document.querySelector("#main > .notice[role=status]");
    const startAtTop = Boolean(refusal) || !rows().length;
    comeBack({ preventScroll: startAtTop });
    if (startAtTop) scrollTo(0, 0);
    // After a refusal, the page is not the one that the reviewer typed ahead for.
    if (refusal) return;
    for (const key of keys) waiting ? waiting.push(key) : replay(key);
  });

  comeBack({ preventScroll: true });
})();
