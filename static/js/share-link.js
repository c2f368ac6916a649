// `data-share="id"` hands a field's link to the device's share sheet, where there is one.
import { all, byId, hear, on } from "./dom.js";

function offer() {
  for (const button of all("[data-share]")) button.hidden = !navigator.share;
}

on("click", "[data-share]", (button) => {
  // Closing the sheet counts as a failure.
  navigator.share({ url: byId(button.dataset.share).value }).catch(() => {});
});
hear("updated", offer);
offer();
