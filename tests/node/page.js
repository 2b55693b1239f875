// usage: page.js TOUR...
// Uses TOUR.html in headless Chromium as a reader would, and prints what it sees. One browser serves
// all the tours. With SCREENSHOTS=FOLDER, it also saves each page in each look that it checks.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

const WIDE = { width: 1100, height: 860 };
const PHONE = { width: 360, height: 700 };
const PAPER = { width: 718, height: 1000 };

const browser = await chromium.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
const context = await browser.newContext({ viewport: WIDE, hasTouch: true, permissions: ['clipboard-read', 'clipboard-write'] });
const page = await context.newPage();
page.setDefaultTimeout(60000);
page.on('console', (message) => console.log('console:', message.text()));
page.on('pageerror', (error) => console.log('error:', error.message));
page.on('request', (request) => request.url().startsWith('file:') || console.log('request:', request.url()));

const see = (label, value) => console.log(`  ${label}: ${value}`.trimEnd());
const count = (selector) => page.locator(selector).count();
const texts = async (selector) => (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim()).join(' | ');
// Costs belong to other cases.
const withoutFigures = (text) => text.replace(/\b\d[\d,.]*/g, 'N');
const focused = () => texts(':focus');
const figures = async (selector) => (await page.locator(selector).allTextContents()).map((text) => Number(text.replaceAll(',', '')));

async function resize(size) {
  await page.setViewportSize(size);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

async function tabTo(selector) {
  for (let presses = 1; presses <= 100; presses++) {
    await page.keyboard.press('Tab');
    if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return presses;
  }
  throw new Error(`the Tab key does not reach ${selector}`);
}

async function search(words) {
  await page.fill('#finding-search', words);
  return texts('.entry .meta code:first-of-type');
}

// With everything open, axe-core finds no fault and nothing sticks out at the side.
async function checkLook(size, colorScheme) {
  const look = `${size === WIDE ? 'wide' : 'phone'}-${colorScheme}`;
  await page.emulateMedia({ colorScheme });
  await resize(size);
  await page.waitForSelector(colorScheme === 'dark' ? 'html.dark' : 'html:not(.dark)');
  await page.evaluate(() => {
    for (const details of document.querySelectorAll('details')) details.open = true;
    scrollTo(0, 0);
  });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false, resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } });
    return violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
  });
  if ((await page.evaluate(() => document.documentElement.scrollWidth)) > size.width) faults.push('it scrolls sideways');
  see(look, faults.join('; ') || 'no faults');
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${await page.title()} ${look}.png`, fullPage: true });
}

// The share of the treemap that lies inside its frame, and the share that has a label.
function treemapCover() {
  const frame = document.getElementById('treemap').getBoundingClientRect();
  const share = (boxes) => {
    const areas = boxes.map((box) => box.getBoundingClientRect()).filter((box) => box.right <= frame.right + 1);
    return areas.reduce((total, box) => total + box.width * box.height, 0) / (frame.width * frame.height);
  };
  const boxes = [...document.querySelectorAll('.box')];
  return { isFilled: Math.abs(share(boxes) - 1) < 0.01, isLabelled: share(boxes.filter((box) => box.querySelector('.label').checkVisibility())) > 0.9 };
}

async function mendByKeyboard() {
  await tabTo('#finding-search');
  await page.keyboard.type('MISREAD');
  see('diff', await texts('.patch :is(.file, .minus, .plus)'));
  await tabTo('.entry summary');
  await page.keyboard.press('Enter');
  see('Enter closes it', !(await page.isVisible('.patch')));
  await page.keyboard.press('Enter');
  await tabTo('.command button');
  await page.keyboard.press('Enter');
  await page.waitForSelector('text=Copied');
  see('copied', (await page.evaluate(() => navigator.clipboard.readText())).replace(/ \w+$/, ' ID'));
  const id = await texts('.entry .meta code:nth-of-type(2)');
  see('found by its id', await search(id));
  await search('name-shadow');
  see('choices', await texts('.fields dt:text("Choice") + dd .patch'));
}

async function comeBack() {
  await page.selectOption('#severity', 'note');
  await page.fill('#item-search', 'release');
  await page.goto('about:blank');
  await page.goBack();
  const isFiltered = async (id) => !/^(\S+) of \1$/.test(await texts(id));
  const agree = [Boolean((await page.inputValue('#severity')) || (await page.inputValue('#finding-search'))) === (await isFiltered('#finding-count'))];
  agree.push(Boolean(await page.inputValue('#item-search')) === (await isFiltered('#item-count')));
  see('after Back, the filters and the lists agree', agree.every(Boolean));
}

async function print() {
  await page.evaluate(() => addEventListener('beforeprint', () => (window.closedOnPaper = document.querySelectorAll('.entry:not([open])').length)));
  await page.pdf();
  see('entries closed on paper', await page.evaluate(() => window.closedOnPaper));
  see('and closed again after', (await count('.entry:not([open])')) > 0);
  // Paper is narrower than the window, and no script hears of that.
  await page.evaluate((width) => (document.body.style.width = `${width}px`), PAPER.width);
  see('treemap at the width of paper', JSON.stringify(await page.evaluate(treemapCover)));
  await page.evaluate(() => (document.body.style.width = ''));
}

async function switchTheme() {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const before = await background();
  await page.click('#theme');
  see('the button changes the colours', before !== (await background()));
  await page.click('#theme');
}

const TOURS = {
  async example() {
    see('groups', await texts('#finding-list h3'));
    await mendByKeyboard();
    await comeBack();
    await print();
    await switchTheme();
    see('bill', withoutFigures(await texts('#agents .agent')));
    see('not counted', await texts('#bill-remarks li'));
    await page.locator('#agents input:checked').press('ArrowDown');
    see('by an arrow key', withoutFigures(await texts('#bill-title')));
    see('grants', await texts('#grants h3, .grant .code code'));
    await page.selectOption('#state', 'shadowed');
    await page.locator('#item-rows button').press('Space');
    see('reasons', await texts('.reasons p'));
    see('use', (await texts('#usage-rows tr')).replace(/Code \d+/g, 'Code N'));
    await page.selectOption('#state', '');
    await checkLook(WIDE, 'light');
    await checkLook(PHONE, 'dark');
  },

  async change() {
    see('answers', withoutFigures(await texts('.answer:not([href="#findings"])')));
    see('granted', await texts('#granted .message'));
    see('changed', await texts('#changed :is(.badge, .message)'));
    see('bills', withoutFigures(await texts('#bill-change-rows tr')));
    await search('hook');
    see('lines of a grant', await texts('.entry .code .plus'));
    await search('');
    await checkLook(WIDE, 'dark');
    await checkLook(PHONE, 'light');
  },

  async unchanged() {
    see('it says', await texts('#changed .empty, #finding-list'));
  },

  async lint() {
    see('answers', await texts('.answer .title'));
    see('commands', (await texts('.command code')).replace(/ [0-9a-f]{4,}\b/g, ' ID'));
  },

  async hostile() {
    await page.evaluate(() => document.querySelectorAll('details').forEach((details) => (details.open = true)));
    see('elements from scanned text', await count('img, main script, section a'));
    await search('onerror mismatch');
    see('message', await texts('.entry .message'));
    await search('misread');
    see('diff', await texts('.patch code'));
    see('grants', await texts('.grant .code code'));
    await page.fill('#item-search', "'onerror'");
    see('found by the name in its file', await texts('#item-rows button span'));
  },

  async crowd() {
    await resize(PHONE);
    see('agents', await count('.agent'));
    see('largest', withoutFigures(await texts('.agent >> nth=0')));
    const costs = await figures('#charge-rows td:nth-of-type(2)');
    see('ranked', costs.length > 1 && costs.every((cost, index) => !index || cost <= costs[index - 1]));
    see('dearest skill', await texts('#charge-rows th:not(:has(small)) >> nth=0'));
    see('treemap on a phone', JSON.stringify(await page.evaluate(treemapCover)));
    await page.locator('#more-charges button').press('Enter');
    see('focus after more', (await focused()).split(' ')[0]);
    await page.tap('#trust label:text-is("Now")');
    see('now, by a tap', await texts('#bill-title'));

    see('found by a name that the message leaves out', await search('missing-activation s98'));
    see('which it then gives', (await texts('dt:text("Also about") + dd')).split(',')[0]);
    await search('skill-not-loaded reach');
    see('of 301 links', `${await count('.fix .command')} commands, ${await texts('.fix + p')}`);
    await search('diverged');
    see('agents in doubt', await texts('dt:text-is("Agents") + dd >> nth=0'));

    see('states without a meaning', await page.evaluate(() => {
      const words = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
      return words('#item-rows td').filter((state) => !words('#state-key dt').includes(state)).length;
    }));
    see('header and names stay in view', await page.evaluate(() => {
      const grid = document.getElementById('grid');
      grid.scrollTo(300, 300);
      const offset = (selector, side) => Math.abs(grid.querySelector(selector).getBoundingClientRect()[side] - grid.getBoundingClientRect()[side]);
      return grid.scrollLeft > 0 && grid.scrollTop > 0 && offset('thead th:last-child', 'top') < 2 && offset('tbody th', 'left') < 2;
    }));
    see('width', await page.evaluate(() => document.documentElement.scrollWidth));
  },
};

for (const name of process.argv.slice(2)) {
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize(WIDE);
  await page.goto(pathToFileURL(`${name}.html`).href);
  console.log(`${name}: ${await texts('nav a')}`);
  await TOURS[name]();
}
await browser.close();
