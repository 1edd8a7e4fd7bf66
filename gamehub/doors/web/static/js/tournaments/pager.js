// Going through a long list.

import { h } from "../dom.js";
import { iconButton } from "../parts/icons.js";

/**
 * @param {{page: number, pages: number}} list
 * @param {(page: number) => unknown} turnTo
 * @param {Dom.Child} [extra]
 */
export function pager({ page, pages }, turnTo, extra) {
  return (
    pages > 1 &&
    h(
      ".pager",
      iconButton("back", "Previous page", () => turnTo((page + pages - 1) % pages)),
      h("span.muted", `Page ${page + 1} of ${pages}`),
      iconButton("forward", "Next page", () => turnTo((page + 1) % pages)),
      extra,
    )
  );
}
