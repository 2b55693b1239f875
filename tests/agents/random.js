import { createHash } from 'node:crypto';

/** Choices that depend on the seed alone, so that a tree can be made again from its number. */
export class Random {
  /** @param {string} seed */
  constructor(seed) {
    this.seed = seed;
    this.draws = 0;
  }

  /** @param {number} bound */
  below(bound) {
    return createHash('sha256').update(`${this.seed} ${this.draws++}`).digest().readUInt32BE() % bound;
  }

  /** @param {number} least @param {number} most */
  between(least, most) {
    return least + this.below(most - least + 1);
  }

  /** @param {number} percent */
  chance(percent) {
    return this.below(100) < percent;
  }

  /** @template T @param {T[]} choices */
  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** @template T @param {number} least @param {number} most @param {(index: number) => T} make */
  several(least, most, make) {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  /** The first choice, or with this chance, one of the others. @template T @param {number} percent @param {T[]} choices */
  rarely(percent, [usual, ...others]) {
    return this.chance(percent) ? this.pick(others) : usual;
  }
}
