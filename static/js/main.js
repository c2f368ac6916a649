import "./panels.js";
import "./forms.js";
import "./gestures.js";
import "./texts.js";
import "./times.js";
import "./feel.js";
import "./connection.js";
