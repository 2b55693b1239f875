// Validators for the published schemas in tests/data/schemas.
import { readFileSync } from 'node:fs';
import Ajv07 from 'ajv';
import Ajv04 from 'ajv-draft-04';
import Ajv2020 from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/**
 * @param {string} name A path below tests/data/schemas
 * @param {string} [definition] One of its `$defs`, in place of the whole
 * @returns {import('ajv').ValidateFunction}
 */
export function validator(name, definition) {
  const schema = JSON.parse(readFileSync(new URL(`../data/schemas/${name}`, import.meta.url), 'utf8'));
  const Ajv = schema.$schema.includes('draft-04') ? Ajv04 : schema.$schema.includes('draft-07') ? Ajv07 : Ajv2020;
  const wanted = definition ? { ...schema, $ref: `#/$defs/${definition}` } : schema;
  return addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(wanted);
}
