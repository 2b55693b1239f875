// The report that src/render/html*.c put in the page. Every text in it may be hostile, so it enters
// the document only as a text node.

/**
 * @typedef {{name: string, part: string, tokens: number, note?: string, isCut?: boolean}} Charge
 * @typedef {{total: number, uncounted: string[], charges: Charge[]}} Bill
 * @typedef {{name: string, remarks: string[], now: Bill, trusted?: Bill}} Agent
 *
 * @typedef {{state: string, reason: string}} Cell
 * @typedef {{kind: string, name: string, aliases: string, path: string, cells: (Cell | null)[]}} Item
 * @typedef {{name: string, kind: string, agent: string, tokens?: number, uses: number}} Use
 *
 * @typedef {{place: string, text: string}} Evidence
 * @typedef {{text: string, command: string, obstacle: string, patch: string[]}} Fix
 *
 * @typedef {object} Finding
 * @property {string} id
 * @property {string} message
 * @property {boolean} isFixable
 * @property {{id: string, name: string, isVerified: boolean}[]} agents
 * @property {string[]} subjects
 * @property {Evidence[]} evidence
 * @property {number} evidenceLeft
 * @property {Fix[]} fixes
 * @property {number} fixesLeft
 * @property {Fix[]} choices
 * @property {string} [apply] This and the rest are commands
 * @property {string} [allChoices]
 * @property {string} show
 * @property {string} ack
 *
 * @typedef {{group: string, severity: string, check: string, summary: string, cause: string, findings: Finding[]}} Entry
 *
 * @typedef {object} Grant
 * @property {string} group
 * @property {boolean} isDangerous
 * @property {boolean} isRestriction
 * @property {string} heading
 * @property {string} effect
 * @property {string} place
 * @property {string} approval
 * @property {string} approvalWords
 * @property {string[]} warnings
 * @property {{text: string, scripts: string}[]} lines
 *
 * @typedef {{verb: string, kind: string, name: string, path: string, detail: string}} Change
 * @typedef {{agent: string, before: number, after: number}} BillChange
 * @typedef {{name: string, commit: string, granted: Evidence[], changes: Change[], bills: BillChange[]}} Base
 *
 * @typedef {object} Report
 * @property {string} command
 * @property {string} project
 * @property {string} subject
 * @property {string} stopped
 * @property {string[]} tallyDetails
 * @property {string[]} caveats
 * @property {Base} [base]
 * @property {Agent[]} agents
 * @property {Item[]} items With a cell for each of `agents`
 * @property {Entry[]} entries
 * @property {string} fixAll
 * @property {Grant[]} grants
 * @property {string[]} grantCaveats
 * @property {{period: string, uses: Use[]}} [usage]
 */

/** @type {Report} */
export const report = JSON.parse(document.getElementById('report')?.textContent ?? '');
