// usage: page.js FILE [SCREENSHOT]
// Uses the HTML report in headless Chromium as a reader would, and prints what it sees.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [file, screenshot] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
const context = await browser.newContext({ viewport: { width: 1100, height: 860 }, permissions: ['clipboard-read', 'clipboard-write'] });
const page = await context.newPage();
page.setDefaultTimeout(60000);
page.on('console', (message) => console.log('console:', message.text()));
page.on('pageerror', (error) => console.log('error:', error.message));
page.on('request', (request) => request.url().startsWith('file:') || console.log('request:', request.url()));
await page.goto(pathToFileURL(file).href);
await page.waitForSelector('.tile');
if (screenshot) await page.screenshot({ path: screenshot, clip: { x: 0, y: 0, width: 1100, height: 808 } });

/** @param {string} label @param {unknown} value */
const see = (label, value) => console.log(`${label}: ${value}`);
/** @param {string} selector */
const texts = async (selector) => (await page.locator(selector).allTextContents()).join(' | ');
/** @param {string} selector */
const count = (selector) => page.locator(selector).count();
const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

see('sections', await texts('nav a'));
see('agents', await texts('#agents button'));
see('elements from scanned text', await count('main img, main script, main a'));
see('boxes fill the map', await page.evaluate(() => {
  const area = (node) => node.getBoundingClientRect().width * node.getBoundingClientRect().height;
  const filled = [...document.querySelectorAll('.tile')].reduce((total, tile) => total + area(tile), 0);
  return Math.abs(filled / area(document.getElementById('treemap')) - 1) < 0.01;
}));

await page.locator('#agents button').last().focus();
await page.keyboard.press('Enter');
await page.keyboard.press('Tab');
await page.keyboard.press('ArrowRight');
see('second box, by keyboard', await texts('#tile-detail'));
await page.keyboard.press('Tab');
await page.keyboard.type(process.env.SEARCH ?? '');
see('findings', `${await texts('#finding-count')}; ${await texts('article >> nth=0 >> p >> nth=0')}`);
if (await count('article > .command')) {
  await page.locator('article > .command button').first().press('Enter');
  await page.waitForSelector('text=Copied');
  see('copied', await page.evaluate(() => navigator.clipboard.readText()));
}
await page.fill('#finding-search', '');
await page.selectOption('#severity', 'warning');
see('warnings', await texts('#finding-count'));

see('items', `${await texts('#item-count')}, ${await count('#item-rows tr')} drawn`);
if (await page.isVisible('#more-items')) {
  await page.click('#more-items');
  see('after more', await count('#item-rows tr'));
}
await page.selectOption('#state', process.env.STATE ?? 'loaded');
await page.locator('#item-rows button').first().press('Space');
see('reasons', await texts('.reasons p'));
if (await page.isVisible('#grants')) see('grants', await texts('#grants h3, .grant code'));
if (await page.isVisible('#usage')) see('usage', await texts('#usage-rows tr > *'));

const light = await background();
await page.emulateMedia({ colorScheme: 'dark' });
await page.waitForSelector('html.dark');
const dark = await background();
await page.click('#theme');
see('dark, and back', light !== dark && light === (await background()));

await page.setViewportSize({ width: 360, height: 700 });
// The map is drawn again in the frame after its new size is noticed.
for (let frame = 0; frame < 4; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
see('fits a phone', await page.evaluate(() => document.documentElement.scrollWidth));
await browser.close();
