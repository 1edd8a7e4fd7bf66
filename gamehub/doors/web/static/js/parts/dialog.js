import { button, h } from "../dom.js";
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

onForget(() => {
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    open.remove();
  }
});
