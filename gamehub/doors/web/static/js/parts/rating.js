// A rating beside a name.

import { h } from "../dom.js";

/** @param {Wire.RatingRow | null} [rating] */
export function ratingTag(rating) {
  if (!rating) return null;
  const { provisional, change } = rating;
  return h(
    "span.rating",
    { title: provisional ? "Provisional rating" : "Rating" },
    h("span", ratingText(rating)),
    change !== undefined && [" ", changeTag(change)],
  );
}

/** @param {{rating: number, provisional: boolean}} rating */
export function ratingText({ rating, provisional }) {
  return `${rating}${provisional ? "?" : ""}`;
}

/** @param {number} change */
function changeTag(change) {
  if (change > 0) return h("strong.gain", `+${change}`);
  return change < 0 ? h("strong.loss", `−${-change}`) : h("strong", "±0");
}
