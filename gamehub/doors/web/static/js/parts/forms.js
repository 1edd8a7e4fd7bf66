import { form, h } from "../dom.js";
import { Refusal } from "../socket.js";

/**
 * A form that is not sent again while it awaits its answer, and shows why the hub refused it.
 * @param {Dom.Submit} submit
 * @param {...Dom.Child} children
 */
export function requestForm(submit, ...children) {
  const problem = h("p.problem", { role: "alert" });
  /** @type {Dom.Submit} */
  const attempt = async (...given) => {
    if (element.matches(".pending")) return;
    element.classList.add("pending");
    problem.textContent = "";
    try {
      await submit(...given);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      problem.textContent = refusal.message;
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      element.classList.remove("pending");
    }
  };
  const element = form(".stack", attempt, children, problem);
  return element;
}

/**
 * Radio buttons in a row. `choices` has [value, label] pairs.
 * @template {string | number} Value
 * @param {string} legend
 * @param {string} name
 * @param {[value: Value, label: Dom.Child][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => void} [onChange]
 */
export function segments(legend, name, choices, chosen, onChange) {
  const radios = choices.map(([value, label]) => {
    const onchange = () => onChange?.(value);
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", radio, h("span", label));
  });
  return h("fieldset.segments", h("legend", legend), h("div", radios));
}
