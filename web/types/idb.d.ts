// The build puts npm's `idb`, as pinned in pyapp/bundle/pins.py, at `web/idb.js`.

export * from "idb";
