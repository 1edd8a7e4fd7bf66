import { h } from "../dom.js";

let made = 0;

/**
 * With a button that shows what has been typed.
 * @param {string} label
 * @param {string} name
 * @param {string} autocomplete
 */
export function passwordField(label, name, autocomplete) {
  const id = `password-${++made}`;
  const rules = { required: true, pattern: ".*\\S.*", title: "Not only spaces" };
  // Once it is shown it is ordinary text, which a browser may correct or send to a spell checker.
  const verbatim = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const input = h("input", { id, type: "password", name, autocomplete, ...rules, ...verbatim });
  const verb = h("span", "Show");
  /** @param {boolean} shown */
  const show = (shown) => {
    input.type = shown ? "text" : "password";
    verb.textContent = shown ? "Hide" : "Show";
  };
  const onclick = () => {
    show(input.type === "password");
    // Otherwise the browser would remember it among the form's suggestions.
    input.form?.addEventListener("submit", () => show(false), { capture: true, once: true });
  };
  const what = h("span.unseen", ` ${label.toLowerCase()}`);
  const toggle = h("button.reveal", { type: "button", onclick }, verb, what);
  return h(".field", h("label", { for: id }, label), h(".joined", input, toggle));
}
