// Offline use, updates and installing, as the user sees them.

import { byId } from "../dom.js";
import { toast } from "../shell/toast.js";
import { say } from "../words.js";

const UPDATE_CHECK_MS = 60 * 60 * 1000;

/** @type {"" | "saving" | "ready" | "unavailable"} */
let readiness = "";

export function showReadiness() {
  byId("offline").dataset.readiness = readiness;
  byId("offline").textContent = {
    "": "",
    saving: say("Saving for offline use…"),
    ready: say("Ready for offline use."),
    unavailable: say("Not saved for offline use."),
  }[readiness];
}

/** @param {typeof readiness} next */
function setReadiness(next) {
  readiness = next;
  showReadiness();
}

/** Call it once the runtime has arrived, so that the service worker need not download it again. */
export async function prepareOffline() {
  if (readiness) return;
  try {
    setReadiness(navigator.serviceWorker.controller ? "ready" : "saving");
    const registration = await navigator.serviceWorker.register("service-worker.js");
    follow(registration);
  } catch {
    if (!navigator.serviceWorker?.controller) setReadiness("unavailable");
  }
}

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  const first = registration.active ?? registration.waiting ?? registration.installing;
  const review = () => {
    if (registration.active?.state === "activated") setReadiness("ready");
    else if (first?.state === "redundant") setReadiness("unavailable");
    if (registration.waiting && registration.active) offerUpdate(registration.waiting);
  };
  const watch = () => {
    for (const worker of [first, registration.installing])
      worker?.addEventListener("statechange", review);
  };
  registration.addEventListener("updatefound", watch);
  watch();
  review();
  // The old version's files are gone once a new one takes over, so every tab moves to it.
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (navigator.serviceWorker.controller !== first) location.reload();
  });
  const check = () => registration.update().catch(() => {});
  setInterval(check, UPDATE_CHECK_MS);
  addEventListener("online", check);
}

/** @param {ServiceWorker} waiting */
function offerUpdate(waiting) {
  toast(() => say("A new version is ready."), {
    label: () => say("Reload"),
    act: () => waiting.postMessage("activate"),
  });
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  byId("install").hidden = false;
  byId("install").onclick = () => {
    byId("install").hidden = true;
    /** @type {Event & { prompt(): void }} */ (event).prompt();
  };
});
