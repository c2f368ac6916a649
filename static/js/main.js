// What every page runs, which `tablee serve` joins into one file. Any other module is named by the pages that need it.
import "./offline.js";
import "./panels.js";
// Before slots.js, which fills what it empties.
import "./subjects.js";
// Before forms.js, which reads the fields that it brings.
import "./slots.js";
import "./forms.js";
import "./gestures.js";
import "./texts.js";
import "./journal.js";
import "./lazy.js";
import "./carnet-door.js";
import "./links.js";
import "./seat-names.js";
import "./times.js";
import "./feel.js";
import "./resume.js";
import "./submit.js";
import "./connection.js";

// Play goes on without these, as it must on an offline copy.
if (!CSS.supports("field-sizing", "content")) import("./text-heights.js").catch(() => {});
if (navigator.vendor.startsWith("Apple")) import("./keyboard.js").catch(() => {});
