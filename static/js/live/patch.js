/** @import { MatchEvent, Operation } from "./protocol.js" */

/**
 * Applies an RFC 6902 patch to a copy. Untouched parts keep their identity, so drawing can skip them.
 * @template T
 * @param {T} document
 * @param {Operation[]} patch
 * @returns {T}
 */
export function patched(document, patch) {
  return patch.reduce(
    (node, operation) => applied(node, operation.path.split("/").slice(1), operation),
    document,
  );
}

/**
 * @param {any} node
 * @param {string[]} path
 * @param {Operation} operation
 * @returns {any}
 */
function applied(node, [step, ...rest], operation) {
  if (step === undefined) return operation.value;
  const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
  /** @type {any} */
  const copy = Array.isArray(node) ? [...node] : { ...node };
  if (rest.length > 0 || operation.op === "replace") copy[key] = applied(node[key], rest, operation);
  else if (Array.isArray(node) && operation.op === "remove") copy.splice(Number(key), 1);
  else if (Array.isArray(node)) copy.splice(key === "-" ? node.length : Number(key), 0, operation.value);
  else if (operation.op === "remove") delete copy[key];
  else copy[key] = operation.value;
  return copy;
}

/**
 * The events that stand once an update's are added. An undo removes some and is not kept itself.
 * @param {MatchEvent[]} events
 * @param {MatchEvent[]} added
 */
export function standing(events, added) {
  const all = [...events];
  for (const event of added) {
    if (event.type === "undo") all.splice(event.at, event.count);
    else all.push(event);
  }
  return all;
}
