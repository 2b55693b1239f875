// Validators for the published schemas in tests/data/schemas.
import { readFileSync } from 'node:fs';
import Ajv04 from 'ajv-draft-04';
import Ajv2020 from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/**
 * @param {string} name A path below tests/data/schemas
 * @returns {import('ajv').ValidateFunction}
 */
export function validator(name) {
  const schema = JSON.parse(readFileSync(new URL(`../data/schemas/${name}`, import.meta.url), 'utf8'));
  const Ajv = schema.$schema.includes('draft-04') ? Ajv04 : Ajv2020;
  return addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
}
