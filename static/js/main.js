// `tablee serve` joins these modules into one file, so a page's own script may import dom.js and no other.
import "./offline.js";
import "./panels.js";
import "./forms.js";
import "./gestures.js";
import "./texts.js";
import "./answers.js";
import "./times.js";
import "./feel.js";
import "./resume.js";
import "./refetch.js";
import "./submit.js";
import "./page-drafts.js";
import "./connection.js";
