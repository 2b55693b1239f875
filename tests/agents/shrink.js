// Takes away as much of a tree as can go while a disagreement stays.

/** @typedef {import('./tree.js').Part} Part */

// A listing that is over its budget needs most of its skills, and would take hundreds of tries.
const MOST_TRIES = 60;

/**
 * Tries without each half, then each quarter, and so on.
 * @template T @param {T[]} items @param {(items: T[]) => Promise<boolean>} stillFails
 */
async function fewest(items, stillFails) {
  for (let size = items.length; size > 1; ) {
    size = Math.ceil(size / 2);
    for (let start = 0; start < items.length; ) {
      const rest = items.toSpliced(start, size);
      if (rest.length && (await stillFails(rest))) items = rest;
      else start += size;
    }
  }
  return items;
}

/**
 * Starting an agent takes seconds, so the likeliest answers are tried first.
 * @param {Part[][]} pieces
 * @param {string} subject The name that the disagreement is about
 * @param {(pieces: Part[][]) => Promise<boolean>} fails
 */
export async function shrink(pieces, subject, fails) {
  let tries = 0;
  const stillFails = async (candidate) => ++tries <= MOST_TRIES && fails(candidate);
  const word = subject.toLowerCase().split(':').at(-1).match(/[a-z]{2,5}/)?.[0] ?? '';
  const mentions = (piece) => JSON.stringify(piece).toLowerCase().includes(word);
  const isSkill = (piece) => piece.every((part) => part.link || /\.md$/.test(part.path));
  for (const guess of [pieces.filter(mentions), pieces.filter((piece) => mentions(piece) || !isSkill(piece))]) {
    if (!(await stillFails(guess))) continue;
    pieces = guess;
    break;
  }
  pieces = await fewest(pieces, stillFails);
  // A plugin's records stand or fall together, but its skills do not.
  const skills = pieces.flat().filter((part) => /\.md$/.test(part.path) && part.text);
  const keeping = (kept) => pieces.map((piece) => piece.filter((part) => kept.includes(part) || !skills.includes(part)));
  return keeping(await fewest(skills, (kept) => stillFails(keeping(kept))));
}
