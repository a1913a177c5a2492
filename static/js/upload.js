// Dropping files and folders, and showing an upload's progress. The form also works without this.
(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("upload");
  const drop = byId("drop");
  const bar = form.querySelector("progress");
  const pickers = [...form.querySelectorAll("[type=file]")];
  const readSuffixes = form.dataset.read.split(" ");
  let chosen = []; // of { path, file }

  const isRead = ({ path }) => readSuffixes.some((suffix) => path.toLowerCase().endsWith(suffix));
  const bytesToSend = () => chosen.filter(isRead).reduce((sum, { file }) => sum + file.size, 0);
  const inUnits = (bytes) =>
    bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;

  function choose(files) {
    chosen = files;
    const tops = [...new Set(files.map(({ path }) => path.split("/")[0]))];
    const names = tops.slice(0, 3).join(", ") + (tops.length > 3 ? "…" : "");
    const count = `${files.length.toLocaleString("en")} file${files.length === 1 ? "" : "s"}`;
    const summary = `${names} · ${count}, ${inUnits(bytesToSend())} to send`;
    byId("chosen").textContent = files.length ? summary : "Nothing chosen yet";
    drop.classList.toggle("ready", files.length > 0);
    byId("refusal").hidden = true;
  }

  async function filesIn(entry) {
    if (entry.isFile) {
      const file = await new Promise(entry.file.bind(entry));
      return [{ path: entry.fullPath.slice(1), file }];
    }
    const reader = entry.createReader();
    const files = [];
    // A folder is listed a hundred entries at a time.
    for (let entries; (entries = await new Promise(reader.readEntries.bind(reader))).length; ) {
      for (const inner of await Promise.all(entries.map(filesIn))) files.push(inner);
    }
    return files.flat();
  }

  function showStep(text, share) {
    byId("sending").hidden = !text;
    byId("send").disabled = Boolean(text);
    byId("step").textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  function refuse(cause) {
    showStep("");
    byId("cause").textContent = cause;
    byId("refusal").hidden = false;
    byId("refusal").focus();
  }

  function send() {
    const body = new FormData(form);
    body.delete("files");
    // Pictures and videos are never read: their names are enough for the report.
    for (const each of chosen) body.append("files", isRead(each) ? each.file : new Blob(), each.path);

    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.responseType = "document";
    request.upload.onprogress = ({ loaded, total }) =>
      showStep(`Uploading: ${inUnits(loaded)} of ${inUnits(total)}`, loaded / total);
    request.upload.onload = () => showStep("Reading the pages and records…");
    request.onerror = () => refuse("The upload was cut off. Check that Keymark is running, choose the files again, and retry.");
    request.onload = () => {
      if (request.status === 200) return location.assign(request.responseURL);
      const cause = request.response?.getElementById("cause")?.textContent;
      refuse(cause || `The server answered “${request.status} ${request.statusText}”. Reload the page and try again.`);
    };
    showStep("Uploading…", 0);
    request.send(body);
  }

  const picked = (picker) => [...picker.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  for (const picker of pickers) {
    picker.addEventListener("change", () => {
      for (const other of pickers) if (other !== picker) other.value = "";
      choose(picked(picker));
    });
  }

  // The whole page takes a drop, so that a near miss does not open the file in the browser.
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    drop.classList.add("over");
  });
  document.addEventListener("dragleave", () => drop.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    drop.classList.remove("over");
    for (const picker of pickers) picker.value = "";
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const dropped = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : [{ path: file.name, file }];
    });
    await Promise.all(dropped).then(
      (lists) => choose(lists.flat()),
      () => refuse("The browser could not read that folder. Choose it with the button instead."),
    );
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (chosen.length > form.dataset.mostFiles) refuse(form.dataset.tooMany);
    else if (bytesToSend() > form.dataset.mostBytes) refuse(form.dataset.tooLarge);
    else send();
  });

  // Coming back with the Back button, the page may be as it was left.
  addEventListener("pageshow", () => {
    showStep("");
    if (pickers.some((picker) => picker.files.length)) choose(pickers.flatMap(picked));
  });
})();
