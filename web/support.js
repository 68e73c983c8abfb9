// A classic script in old syntax, so that it runs where the modules cannot, and says why.
// The page starts without it too, only later.

/** @param {string} id */
function explain(id) {
  const [notice, unstarted] = [id, "unstarted"].map((name) => document.getElementById(name));
  if (notice) notice.hidden = false;
  if (unstarted) unstarted.hidden = true;
  document.documentElement.setAttribute("data-halted", "");
  document.getElementsByTagName("main")[0].setAttribute("data-state", "error");
}

function hasModuleWorkers() {
  let asked = false;
  const options = {
    /** @returns {never} */
    get type() {
      asked = true;
      throw new Error("Only asking");
    },
  };
  try {
    new Worker("worker.js", options).terminate();
  } catch (_expected) {
    return asked;
  }
  return false;
}

function isRecent() {
  const hasStyles = window.CSS && CSS.supports("selector(:has(a))");
  return hasStyles && window.WebAssembly && window.CompressionStream && hasModuleWorkers();
}

/** Python takes longest, so it starts while the page's modules are still loading. */
function startWorker() {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  window.firstWorker = new Worker(new URL("runtime/worker.js", script.src), { type: "module" });
  window.firstWorker.onerror = () => {
    window.firstWorker = undefined;
  };
}

if (location.protocol === "file:") {
  explain("needs-server");
} else if (!isRecent()) {
  explain("needs-browser");
} else {
  startWorker();
  addEventListener("load", () => {
    if (!document.documentElement.hasAttribute("data-started")) explain("needs-retry");
  });
  addEventListener("unstarted", () => explain("needs-retry"));
  const retry = document.querySelectorAll("#needs-retry button")[0];
  retry.addEventListener("click", () => {
    // A damaged file may be in the browser's cache, where a plain reload would find it again.
    const files = performance.getEntriesByType("resource");
    const fresh = files.map((file) => fetch(file.name, { cache: "reload" }).then((r) => r.blob()));
    Promise.allSettled(fresh).then(() => location.reload());
  });
}
