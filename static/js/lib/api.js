import { t } from "./text.js";

/** A request that failed, with a message for people and the protocol's code. */
export class Refusal extends Error {
  /** @param {{code?: string, message?: string}} answer */
  constructor({ code = "unreachable", message = t("site.unreachable") }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path relative to the page's base, such as `api/matches`
 * @param {object} [body]
 * @returns {Promise<any>} the answer, or an empty object where there is none
 * @throws {Refusal}
 */
export async function api(method, path, body) {
  const response = await fetch(path, {
    method,
    headers: body ? { "Content-Type": "application/json" } : {},
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(20_000),
  }).catch(() => null);
  const answer = (await response?.json().catch(() => null)) ?? {};
  if (!response?.ok) throw new Refusal(answer);
  return answer;
}

/** @param {string} code */
export async function switchLanguage(code) {
  await api("PUT", `language/${code}`);
  location.reload();
}
