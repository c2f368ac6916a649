// What a screen holds once and shows in several places: `data-slot` names the element whose content it copies.
import { all, byId, hear } from "./dom.js";

hear("updated", () => {
  for (const slot of all("#mirror [data-slot]")) {
    slot.replaceChildren(...(byId(slot.dataset.slot)?.cloneNode(true).childNodes ?? []));
  }
});
