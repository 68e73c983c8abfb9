// Served in place of web/runtime/interpreter.js; see native.py.

export * from "./interpreter.js?real";

export class Interpreter {
  version = "native";
  pyodide = { runPython: () => sessionOf };

  async start() {}

  static isCrash() {
    return false;
  }
}

function sessionOf(host) {
  const address = `/session/${crypto.randomUUID()}`;
  const errands = new Map();
  let reply = {};

  function takeSettled() {
    const settled = [...errands].filter(([, errand]) => errand?.state !== "working");
    for (const [number] of settled) errands.delete(number);
    return settled
      .filter(([, errand]) => errand)
      .map(([number, { state, answers }]) => [number, state, answers.map((it) => it.toBase64())]);
  }

  // It blocks the worker, as a call of Pyodide does.
  function call(text) {
    const request = new XMLHttpRequest();
    request.open("POST", address, false);
    request.send(JSON.stringify({ text, changes: host.library_changes(), settled: takeSettled() }));
    reply = JSON.parse(request.responseText);
    if (reply.error) throw new Error(reply.error);
    for (const [number, name, argument, data] of reply.calls)
      errands.set(number, host[name](argument, { toJs: () => Uint8Array.fromBase64(data) }));
    return reply.text;
  }

  return {
    answer: call,
    step: () => call(""),
    is_working: () => reply.isWorking,
    is_idle: () => reply.isIdle,
  };
}
