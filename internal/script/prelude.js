// The script's whole world: `browser`, `args` and `console`. The engine calls the functions that this returns.
(tools, args, mostCalls) => {
  const MOST_LOGS = 200;
  const LONGEST_TEXT = 2000;
  const { parse, stringify } = JSON;
  const waiting = new Map();
  const callOfError = new WeakMap();
  let turn = { calls: [], logs: [] };
  let calls = 0;
  let logs = 0;

  // The script was compiled as <eval>, and this file as <input>.
  const lineOf = (error) => Number(/<eval>:(\d+)/.exec(error?.stack)?.[1] ?? 0);
  const show = (value) => (value instanceof Error || typeof value !== "object" ? String(value) : stringify(value));

  function call(tool, input) {
    // Only now does the stack have the script's line.
    const error = new Error();
    const line = lineOf(error);
    return new Promise((resolve, reject) => {
      const json = stringify(input ?? {}) ?? "0";
      if (++calls > mostCalls) {
        turn.fault ??= { limit: "calls", line };
        return;
      }
      turn.calls.push({ id: calls, tool, args: parse(json), line });
      waiting.set(calls, { resolve, reject, error });
    });
  }

  function log(...values) {
    if (++logs <= MOST_LOGS) turn.logs.push(values.map(show).join(" ").slice(0, LONGEST_TEXT));
    else if (logs === MOST_LOGS + 1) turn.logs.push(`(Only the first ${MOST_LOGS} messages are kept.)`);
  }

  function fail(error) {
    // Without memory for an error, the engine throws null.
    const isFull = error === null || (error instanceof InternalError && /out of memory/.test(error.message));
    const limit = isFull ? "memory" : undefined;
    turn.fault ??= { message: "something that cannot be shown was thrown", limit };
    Object.assign(turn.fault, { line: turn.fault.line ?? lineOf(error), call: callOfError.get(error) });
    turn.fault.message = String(show(error)).slice(0, LONGEST_TEXT);
  }

  const browser = Object.fromEntries(tools.map((tool) => [tool, (input) => call(tool, input)]));
  const console = { log, info: log, warn: log, error: log };

  return {
    start(main) {
      main(browser, args, console)
        .then((value) => Object.assign(turn, { value: stringify(value), returned: true }))
        .catch(fail);
    },
    reply(id, json) {
      const { resolve, reject, error } = waiting.get(id);
      waiting.delete(id);
      const result = parse(json);
      if (!result.code) return resolve(result);
      callOfError.set(error, id);
      reject(Object.assign(error, result, { message: result.text }));
    },
    endTurn() {
      const json = stringify(turn);
      turn = { calls: [], logs: [] };
      return json;
    },
  };
};
