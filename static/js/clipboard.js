// A `<textarea data-clipboard>` keeps the headings, lists and bold of what is pasted, as Markdown.
// The plain text goes in first, as usual, and stays if the server has nothing better.
import { keyedHeaders } from "./delivery.js";
import { ask, on, page } from "./dom.js";
import { reason, toast } from "./notices.js";

const PATIENCE = 60000;
// More than the server takes, so that it is the one to say so.
const MOST_SENT = 1700000;
// Typing a text in lets Ctrl+Z bring the plain one back, but takes seconds for a long one.
const LONGEST_TYPED = 5000;
// Plain text has a few letters of its own, such as the bullets of Word's lists.
const LEAST_KEPT = 0.9;
const READ_STYLES = /(?<![\w-])(?:font-weight|font-size|white-space|display|mso-list)\s*:[^;"']*/gi;

const letters = (text) => text.replace(/\P{L}/gu, "").length;

// Most of a copy's weight is pictures and styles. It stays a string: the browser never parses it.
function lighten(html) {
  return html
    .replace(/\ssrc="data:[^"]*"/g, "")
    .replace(/\sstyle=(?:"[^"]*"|'[^']*')/g, (style) => ` style="${(style.match(READ_STYLES) ?? []).join(";")}"`);
}

async function markdownOf(html) {
  const body = new FormData();
  body.set("html", lighten(html).slice(0, MOST_SENT));
  const options = { method: "POST", body, headers: keyedHeaders() };
  const answer = await ask(`${page.seat}library-clipboard`, options, PATIENCE);
  if (!answer?.ok || !answer.headers.get("Content-Type")?.includes("json")) {
    return { markdown: "", notice: answer && reason(answer) };
  }
  return JSON.parse(answer.text);
}

function replace(field, start, end, text) {
  const untouched = document.activeElement === field && field.selectionStart === end;
  if (untouched && text.length <= LONGEST_TYPED) {
    field.setSelectionRange(start, end);
    if (document.execCommand("insertText", false, text)) return;
  }
  field.setRangeText(text, start, end, untouched ? "end" : "preserve");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

on("paste", "textarea[data-clipboard]", async (field, { clipboardData }) => {
  const html = clipboardData.getData("text/html");
  const plain = clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
  if (!html || !plain.trim().includes("\n")) return;
  const start = field.selectionStart;
  const { markdown, notice } = await markdownOf(html);
  if (notice) toast(notice);
  const isAsPasted = field.isConnected && !field.form?.inert && field.value.startsWith(plain, start);
  if (!markdown || !isAsPasted || letters(markdown) < letters(plain) * LEAST_KEPT) return;
  const end = start + plain.length;
  // A heading is only one on a line of its own.
  const before = start && field.value[start - 1] !== "\n" ? "\n\n" : "";
  const after = end < field.value.length || plain.endsWith("\n") ? "\n\n" : "";
  replace(field, start, end, before + markdown + after);
});
