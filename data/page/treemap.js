// A bill as boxes whose areas are their costs. It is only a picture: the ranking beside it has the
// same figures for a finger, a keyboard or a screen reader. Boxes that are too small for a name lie
// together under one label, and all are placed in percent, so that they fit a printed page too.
import { element, number, percent, sumTokens } from './dom.js';
/** @import {Charge} from './report.js' */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const SMALLEST_NAMED_AREA = 3600;
const MOST_BOXES = 500;

/**
 * A squarified treemap: a row grows while that makes its worst box more square.
 * @template {{tokens: number}} T
 * @param {T[]} items Largest first
 * @param {Box} space
 * @returns {[T, Box][]}
 */
function squarify(items, space) {
  /** @type {[T, Box][]} */
  const placed = [];
  let { x, y, width, height } = space;
  const scale = (width * height) / sumTokens(items);
  for (let start = 0, end = 1; start < items.length; start = end++) {
    const side = Math.min(width, height);
    const thickness = (/** @type {number} */ to) => (sumTokens(items.slice(start, to)) * scale) / side;
    const worst = (/** @type {number} */ to) =>
      Math.max((items[start].tokens * scale) / thickness(to) ** 2, thickness(to) ** 2 / (items[to - 1].tokens * scale));
    while (end < items.length && worst(end + 1) <= worst(end)) end++;
    const across = thickness(end);
    const isColumn = width >= height;
    let along = 0;
    for (const item of items.slice(start, end)) {
      const length = (item.tokens * scale) / across;
      placed.push([item, isColumn ? { x, y: y + along, width: across, height: length } : { x: x + along, y, width: length, height: across }]);
      along += length;
    }
    if (isColumn) [x, width] = [x + across, width - across];
    else [y, height] = [y + across, height - across];
  }
  return placed;
}

/** @param {HTMLElement} node @param {Box} box @param {Box} space */
function placeBox(node, box, space) {
  node.style.left = percent(box.x, space.width);
  node.style.top = percent(box.y, space.height);
  node.style.width = percent(box.width, space.width);
  node.style.height = percent(box.height, space.height);
  return node;
}

/** @param {Charge} charge @param {string} classes */
function plainBox(charge, classes) {
  const box = element('div', `${classes} ${charge.part}${charge.isCut ? ' cut' : ''}`);
  box.title = `${charge.name}: ${number(charge.tokens)} tokens`;
  return box;
}

/** @param {Charge & {members?: Charge[]}} charge @param {Box} box */
function namedBox(charge, box) {
  const space = { ...box, x: 0, y: 0 };
  const members = charge.members && charge.members.length <= MOST_BOXES ? squarify(charge.members, space) : [];
  const made = plainBox(charge, members.length ? 'box crowd' : 'box');
  made.append(...members.map(([member, at]) => placeBox(plainBox(member, 'speck'), at, space)));
  made.append(element('div', 'label', element('b', '', charge.name), element('span', '', number(charge.tokens))));
  return made;
}

/** @param {Charge[]} charges Of one part, largest first @param {number} smallest */
function foldSmall(charges, smallest) {
  const members = charges.filter((charge) => charge.tokens < smallest);
  if (members.length < 2) return charges;
  const named = charges.slice(0, -members.length);
  const name = `${number(members.length)} ${named.length ? 'smaller' : 'small'} items`;
  return [...named, { name, part: members[0].part, tokens: sumTokens(members), members }];
}

/** @param {HTMLElement} map @param {{tokens: number, charges: Charge[]}[]} parts Largest first */
export function drawTreemap(map, parts) {
  const space = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
  const smallest = (SMALLEST_NAMED_AREA * sumTokens(parts)) / (space.width * space.height);
  const boxes = squarify(parts, space).flatMap(([part, box]) => squarify(foldSmall(part.charges, smallest), box));
  map.replaceChildren(...boxes.map(([charge, box]) => placeBox(namedBox(charge, box), box, space)));
}
