// usage: validate.js SCHEMA < DOCUMENT
// Says whether a schema of tests/data/schemas accepts the document.
import { readFileSync } from 'node:fs';
import { validator } from './schemas.js';

const validate = validator(process.argv[2]);
console.log(validate(JSON.parse(readFileSync(0, 'utf8'))) ? 'valid' : validate.errors);
