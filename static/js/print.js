// A printed sheet stays on one page: what overflows its box is set smaller, and then marked as cut.
import { all, on } from "./dom.js";

function fit() {
  for (const box of all("[data-fit]")) {
    const overflows = () => box.scrollHeight > box.clientHeight + 1;
    box.classList.remove("dense", "cut");
    box.classList.toggle("dense", overflows());
    box.classList.toggle("cut", overflows());
  }
}

document.fonts.ready.then(fit);
matchMedia("print").addEventListener("change", fit);
on("click", "[data-print]", () => print());
