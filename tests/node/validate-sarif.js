// Reads a SARIF log from standard input, and says whether the schema accepts it.
import { readFileSync } from 'node:fs';
import { validator } from './schemas.js';

const validate = validator('sarif-schema-2.1.0.json');
console.log(validate(JSON.parse(readFileSync(0, 'utf8'))) ? 'valid SARIF' : validate.errors);
