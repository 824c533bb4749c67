// What the console's pages add to their HTML: the reader's time zone, and a question before each deed.

const language = document.documentElement.lang;
// The browser's own variant of the language knows the order of day and month.
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

const toMinutes = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const toSeconds = new Intl.DateTimeFormat(locale, { dateStyle: "short", timeStyle: "medium" });
for (const time of document.querySelectorAll("time")) {
  time.title = time.dateTime;
  time.textContent = ("seconds" in time.dataset ? toSeconds : toMinutes).format(new Date(time.dateTime));
}

const filter = /** @type {HTMLFormElement | null} */ (document.querySelector("form.filter"));
filter?.addEventListener("formdata", ({ formData }) => {
  if (!formData.get("zone") && (formData.get("since") || formData.get("until"))) {
    formData.set("zone", toMinutes.resolvedOptions().timeZone);
  }
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

// Whoever asks the admin for help sends their room link.
filter?.addEventListener("submit", (event) => {
  const [, matchId] = /\/m\/(\w{16,})/.exec(String(new FormData(filter).get("name"))) ?? [];
  if (!matchId) return;
  event.preventDefault();
  location.assign(`admin/matches/${matchId}`);
});

/** @param {HTMLButtonElement} button */
function confirmDeed({ dataset, textContent }) {
  const dialog = document.querySelector("dialog");
  const texts = { question: dataset.question, consequence: dataset.consequence, deed: textContent };
  for (const [id, text] of Object.entries(texts)) document.getElementById(id)?.replaceChildren(text ?? "");
  dialog?.querySelector("form")?.setAttribute("action", dataset.post ?? "");
  dialog?.showModal();
}

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.post) button.addEventListener("click", () => confirmDeed(button));
}

// A second tap would issue a second seat link, or be refused after the first had worked.
const deed = /** @type {HTMLButtonElement | null} */ (document.getElementById("deed"));
deed?.form?.addEventListener("submit", ({ submitter }) => {
  deed.disabled = submitter === deed;
});

// The answer to a form takes the address of an ordinary page, so that reloading does not repeat the deed.
const address = document.querySelector("[data-address]")?.getAttribute("data-address");
if (address) {
  document.querySelector("base")?.setAttribute("href", document.baseURI);
  history.replaceState(null, "", address);
}

/** @type {HTMLFormElement | null} */ (document.querySelector("form[data-go-on]"))?.submit();
