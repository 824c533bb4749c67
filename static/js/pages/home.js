import { api } from "../lib/api.js";
import { takeSeat } from "../lib/join.js";
import { recall, remember } from "../lib/settings.js";
import { t } from "../lib/text.js";
import "./figures.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-match"));
const problem = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
let busy = false;

control("nickname").value = recall("name") ?? "";
control("level").value = recall("level") ?? "medium";

/** @param {boolean} againstComputer */
async function createMatch(againstComputer) {
  const players = Number(control("players").value);
  const level = control("level").value;
  const name = control("nickname").value.trim();
  const { id } = await api("POST", "api/matches", {
    players,
    rounds: Number(control("rounds").value),
    veto: control("veto").checked,
    castillo: control("castillo").checked ? "open" : "closed",
    hints: againstComputer || control("hints").checked,
    bots: againstComputer ? Array(players - 1).fill(level) : [],
  });
  if (againstComputer) await takeSeat(id, { name: name || t("home.guest") });
  remember("name", name);
  remember("level", level);
  location.assign(`m/${id}`);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  problem.textContent = "";
  try {
    await createMatch(event.submitter?.id === "play-computer");
  } catch (error) {
    problem.textContent = /** @type {Error} */ (error).message;
    busy = false;
  }
});

// The back button's cached page would list the matches as they were.
addEventListener("pageshow", (event) => event.persisted && location.reload());
