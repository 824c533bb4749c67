// What every ordinary page needs.

import { switchLanguage } from "../lib/api.js";

for (const button of document.querySelectorAll("button")) {
  const code = button.dataset.language;
  if (code) button.addEventListener("click", () => switchLanguage(code));
}
