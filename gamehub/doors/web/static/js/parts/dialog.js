import { button, form, h } from "../dom.js";
import { Refusal } from "../socket.js";
import { liveGame, onForget, watch } from "../state.js";
import { challengeList, challengesToShow } from "./challenges.js";
import { iconButton } from "./icons.js";

/**
 * Show a modal dialog. `content` is given the function that closes it.
 * @param {string} title
 * @param {(close: () => void) => Dom.Child} content
 * @param {() => Wire.ChallengeRow[]} [challenges] It lists them, since it hides the page's list.
 */
export function dialog(title, content, challenges = challengesToShow) {
  const close = () => element.close();
  const open = new AbortController();
  const onclose = () => {
    open.abort();
    element.remove();
  };
  /** @type {HTMLDialogElement} */
  const element = h(
    "dialog",
    {
      "aria-label": title,
      onclose,
      onmousedown: ({ target }) => target === element && close(),
    },
    h(
      ".sheet",
      h("h2", title),
      content(close),
      iconButton("close", "Close", close),
      challengeList(challenges, open.signal, close),
    ),
  );
  document.body.append(element);
  element.showModal();
  const before = liveGame()?.table.number;
  // A game that begins has a first move to be made, and must not be hidden either.
  watch(["games"], () => (liveGame()?.table.number ?? before) !== before && close(), open.signal);
  return close;
}

/**
 * A listener that closes a dialog, and then acts.
 * @param {() => void} close
 * @param {() => unknown} action
 */
export function closing(close, action) {
  return () => {
    close();
    return action();
  };
}

/**
 * @param {string} question
 * @param {string} label
 * @param {() => unknown} action
 */
export function confirmThen(question, label, action) {
  return dialog(question, (close) => {
    const agree = closing(close, action);
    return h(".buttons", button("Cancel", close), button(label, agree, ".primary"));
  });
}

/**
 * A form that shows why the hub refused it.
 * @param {Dom.Submit} submit
 * @param {...Dom.Child} children
 */
export function requestForm(submit, ...children) {
  const problem = h("p.problem", { role: "alert" });
  /** @type {Dom.Submit} */
  const attempt = async (...given) => {
    problem.textContent = "";
    try {
      await submit(...given);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      problem.textContent = refusal.message;
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  return form(".stack", attempt, children, problem);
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

onForget(() => {
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    open.remove();
  }
});
