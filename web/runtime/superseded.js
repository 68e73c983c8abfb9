// A page whose build has been replaced on the host can never get its files, however often it tries.

/** Reloads the page if the host has a newer build. The link and the drafts keep the input. */
export async function reloadIfSuperseded() {
  const [version] = new URL("..", import.meta.url).pathname.split("/").slice(-2);
  try {
    // The service worker's script lists the build's files, and never comes from its own cache.
    const listing = await (await fetch("service-worker.js", { cache: "no-store" })).text();
    if (!listing.startsWith("const RELEASE") || listing.includes(`"app/${version}/`)) return;
    const registration = await navigator.serviceWorker?.getRegistration();
    if (registration?.scope === new URL(".", location.href).href) await registration.unregister();
    location.reload();
  } catch {
    // Offline, and the retry will say so.
  }
}
