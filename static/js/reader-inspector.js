// Stepping through a keyword's occurrences, and saying who chose it and why.
(() => {
  const one = (selector) => document.querySelector(`#reader ${selector}`);
  const all = (selector) => [...document.querySelectorAll(`#reader ${selector}`)];
  const rowNumbered = (number) => one(`tr[data-row="${number}"]`);
  const nameOf = (row) => row.querySelector("a").textContent;
  const openings = (row) => all(`[data-opens~="${row.dataset.row}"]`);
  const chosenRow = () => one("tr[aria-current]");
  let place = 0;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function describePick(pick) {
    const head = one("thead tr").cells[pick.closest("td").cellIndex];
    const swatch = element("i", { className: `swatch ${head.className}` });
    const line = element("div", {}, swatch, `${head.textContent}, rank ${pick.textContent}`);
    const { article, articleUrl: href } = pick.dataset;
    if (article) line.append(" · ", element("a", { href, rel: "noreferrer" }, `Wikipedia: ${article}`));
    return line;
  }

  const shownPicks = (row) => [...row.querySelectorAll(".pick:not(.off)")];

  function fillReasons() {
    const reasons = new Map(all("[data-reasons]").map((p) => [p.dataset.reasons, p.textContent]));
    for (const slot of all("[data-explains]")) slot.textContent = reasons.get(slot.dataset.explains) ?? "";
  }

  function clear() {
    for (const marked of all(".chosen, .current, .sought")) {
      marked.classList.remove("chosen", "current", "sought");
    }
    chosenRow()?.removeAttribute("aria-current");
    one("#inspector").hidden = true;
  }

  function choose(row) {
    clear();
    row.setAttribute("aria-current", "true");
    for (const marked of all(`[data-rows~="${row.dataset.row}"]`)) marked.classList.add("chosen");
    const lines = shownPicks(row).map((pick) => {
      const line = describePick(pick);
      line.appendChild(element("p", { className: "reasons" })).dataset.explains = pick.dataset.pick;
      return line;
    });
    if (!lines.length) lines.push(element("div", { className: "muted" }, "No method on show chose it."));
    one(".inspector-body").replaceChildren(...lines);
    one(".inspector-head b").textContent = nameOf(row);
    one("#inspector").hidden = false;
    fillReasons();
    one("#reasons")?.dispatchEvent(new Event("wanted"));
  }

  // Go to an occurrence by its place in this part of the text. Past either end lies another part.
  function visit(row, wanted) {
    const starts = openings(row);
    const total = Number(row.dataset.count);
    if (row.dataset.next && starts.length < total && !starts[wanted]) {
      const detail = wanted < 0 ? row.dataset.previous : row.dataset.next;
      document.dispatchEvent(new CustomEvent("reader:leave", { detail }));
      return;
    }
    if (row !== chosenRow()) choose(row);
    for (const marked of all(".current")) marked.classList.remove("current");
    place = (wanted + starts.length) % starts.length;
    const count = Number(row.dataset.earlier ?? 0) + place + 1;
    one(".inspector-head span").textContent = starts.length ? `${count} of ${total}` : "not in the text";
    if (!starts.length) return;
    const onward = [...starts[place].closest("p, li, td, pre, h2, h3, h4").querySelectorAll(".marked")];
    const run = onward.slice(onward.indexOf(starts[place]));
    const end = run.findIndex((m, at) => at && (!m.matches(".chosen") || starts.includes(m)));
    for (const marked of end < 0 ? run : run.slice(0, end)) marked.classList.add("current");
    starts[place].scrollIntoView({ block: "nearest" });
  }

  const step = (by) => chosenRow() && visit(chosenRow(), place + by);

  // The rows that visibly mark a stretch of the text.
  function rowsOver(marked) {
    const rows = marked?.dataset.rows.split(" ").filter(Boolean).map(rowNumbered) ?? [];
    return rows.filter((row) => !row.hidden);
  }

  function chooseFromText(marked) {
    const rows = rowsOver(marked);
    if (!rows.length || !getSelection().isCollapsed) return;
    // Clicking again moves on to the next keyword that lies here.
    const row = rows[(rows.indexOf(chosenRow()) + 1) % rows.length];
    const isAfter = (start) => marked.compareDocumentPosition(start) & Node.DOCUMENT_POSITION_FOLLOWING;
    visit(row, Math.max(openings(row).findLastIndex((start) => !isAfter(start)), 0));
    const list = one(".panel-scroll");
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  document.addEventListener("click", (event) => {
    const near = (selector) => event.target.closest(`#reader ${selector}`);
    const row = near("tr[data-row]");
    if (row) {
      event.preventDefault();
      visit(row, row === chosenRow() ? place + 1 : 0);
    } else if (near("[data-step]")) step(Number(near("[data-step]").dataset.step));
    else if (near("[data-close]")) clear();
    else if (near(".marked")) chooseFromText(near(".marked"));
  });

  function moveFocus(row, by) {
    const rows = all("tr[data-row]:not([hidden])");
    rows[rows.indexOf(row) + by]?.querySelector("a").focus();
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!one("#inspector") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches("textarea, select, [type=text]")) return;
    const row = target.closest("tr[data-row]");
    const action = {
      n: () => step(1),
      p: () => step(-1),
      Escape: clear,
      ArrowDown: row && (() => moveFocus(row, 1)),
      ArrowUp: row && (() => moveFocus(row, -1)),
    }[key];
    if (!action) return;
    event.preventDefault();
    action();
  });

  document.addEventListener("mouseover", ({ target, clientX, clientY }) => {
    const tooltip = one("#tooltip");
    const rows = rowsOver(target.closest(".marked"));
    if (!tooltip || (tooltip.hidden = !rows.length)) return;
    tooltip.replaceChildren(
      ...rows.map((row) => {
        const name = element("b", {}, nameOf(row), " ");
        if (row.closest(".subjects")) name.append(element("span", { className: "badge gold" }, "subject"));
        return element("div", {}, name, ...shownPicks(row).map(describePick));
      }),
    );
    const [width, height] = [tooltip.offsetWidth, tooltip.offsetHeight];
    const top = clientY + 28 + height < innerHeight ? clientY + 28 : clientY - 20 - height;
    tooltip.style.left = `${Math.max(4, Math.min(clientX - 20, innerWidth - width - 20))}px`;
    tooltip.style.top = `${Math.max(4, top)}px`;
  });
  document.addEventListener("scroll", () => one("#tooltip")?.setAttribute("hidden", ""));
  document.addEventListener("htmx:afterSwap", fillReasons);

  fillReasons();
  const sought = new URLSearchParams(location.search).get("find")?.toLowerCase();
  const row = sought && all("tr[data-row]").find((each) => nameOf(each).toLowerCase() === sought);
  if (row && openings(row).length) visit(row, location.hash === "#last" ? openings(row).length - 1 : 0);
  else one(".sought")?.scrollIntoView({ block: "nearest" });
})();
