import { api } from "./api.js";
import { recall, remember } from "./settings.js";

// One secret for all of this browser's tabs, made before any click, so that asking twice gives one seat.
if (!recall("key")) remember("key", crypto.getRandomValues(new Uint32Array(8)).join("-"));

/**
 * @param {string} matchId
 * @param {{name: string, colour?: string, dummy_colour?: string}} choices
 */
export async function takeSeat(matchId, choices) {
  await api("POST", `api/matches/${matchId}/seats`, { ...choices, key: `${recall("key")}-${matchId}` });
  // The room's page offers the private seat link when it finds this, and other tabs take up the seat.
  remember("joined", matchId);
}
