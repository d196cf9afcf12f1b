// Uses the page of `run --html` in Chromium, by mouse and by keyboard.
//
//   LOOPSIM=path node stepper.mjs EXAMPLES [SCREENSHOT_FOLDER]
//
// Run it from a folder in which puppeteer-core is installed. The README's picture is stepper.png of the screenshots.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/** @typedef {import('puppeteer-core').Page} Page */

const [examples, screenshots] = process.argv.slice(2);
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-'));
fs.cpSync(examples, path.join(work, 'examples'), { recursive: true });
const browser = await createRequire(process.cwd() + '/')('puppeteer-core').launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--no-sandbox', '--disable-background-networking', '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND'],
});

/** @param {string[]} args of `loopsim run` @param {(page: Page, output: string) => Promise<void>} check */
async function withStepper(args, check) {
  const options = { cwd: work, encoding: 'utf8', stdio: 'pipe' };
  const output = execFileSync(process.env.LOOPSIM, ['run', ...args, '--html', 'steps.html'], options);
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error));
  page.on('request', (request) => request.isNavigationRequest() || problems.push(request.url()));
  await page.setViewport({ width: 1100, height: 760 });
  await page.goto(pathToFileURL(path.join(work, 'steps.html')).href);
  await check(page, output);
  assert.deepEqual(problems, []);
  await page.close();
}

/** @param {Page} page @param {string} selector @returns {Promise<string>} */
const text = (page, selector) => page.$eval(selector, (element) => element.innerText);

/** Steps by keyboard until the reason matches. @param {Page} page @param {RegExp} reason */
async function stepTo(page, reason) {
  while (!reason.test(await text(page, '#reason'))) {
    assert.equal(await page.$('#forward[aria-disabled=true]'), null, `no step says ${reason}`);
    await page.keyboard.press('ArrowRight');
  }
}

/** @param {Page} page @param {string} name */
async function shoot(page, name) {
  if (screenshots) await page.screenshot({ path: path.join(screenshots, `${name}.png`), fullPage: true });
}

/** @param {Page} page @param {string} name */
async function checkNarrowAndDark(page, name) {
  await page.setViewport({ width: 360, height: 740 });
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.notEqual(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(255, 255, 255)');
  await shoot(page, name);
}

/** @param {Page} page @param {string} output */
async function checkControls(page, output) {
  const start = await text(page, 'body');
  await page.click('#forward');
  assert.match(await text(page, '#position'), /^Step 2 /);
  await page.click('#back');
  assert.equal(await text(page, 'body'), start);
  await page.click('#skip');
  assert.match(await text(page, '#why'), /^The loop takes/);
  const track = await (await page.$('#slider')).boundingBox();
  await page.mouse.click(track.x + track.width - 1, track.y + track.height / 2);
  assert.equal(await text(page, '#console') + '\n', output);
  await page.keyboard.press('Home');
  assert.equal(await text(page, 'body'), start);
  await page.keyboard.press('p');
  await page.waitForFunction(() => document.getElementById('position').textContent.startsWith('Step 3 '));
  await page.focus('#first');
  await page.keyboard.press('Enter');
  assert.equal(await text(page, 'body'), start);
}

try {
  await withStepper(['examples/guide/puzzle.js'], async (page, output) => {
    await checkControls(page, output);
    await stepTo(page, /The stack is empty, so the microtasks drain/);
    assert.match(await text(page, '[data-queue=microtasks]'), /^await[^]*next[^]*promise reaction/);
    await stepTo(page, /Line \d+ runs, and a line is printed/);
    assert.match(await text(page, '#source [aria-current]'), /after await/);
    assert.match(await text(page, '#stack'), /^load/);
    await page.keyboard.press('ArrowLeft');
    await page.evaluate(() => document.activeElement.blur());
    await shoot(page, 'stepper');
    await checkNarrowAndDark(page, 'stepper-narrow');
  });

  await withStepper(['examples/guide/phases.js', '--profile', 'node'], async (page) => {
    await stepTo(page, /drains the nextTick queue/);
    assert.equal(await text(page, '#phases [aria-current] span'), 'poll');
    assert.match(await text(page, '[data-queue="check phase"]'), /setImmediate/);
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    await shoot(page, 'stepper-node');
  });

  const attack = '</script></ol><img src=x onerror=window.broken=1>';
  fs.writeFileSync(path.join(work, 'hostile.js'), `const o = { '${attack}'() { console.log('${attack}'); } };\no['${attack}']();`);
  await withStepper(['hostile.js'], async (page) => {
    await stepTo(page, /a line is printed/);
    for (const panel of ['#source', '#console', '#stack']) assert.ok((await text(page, panel)).includes(attack), panel);
    assert.equal(await page.$('img'), null);
    await checkNarrowAndDark(page, 'stepper-hostile');
  });

  fs.writeFileSync(path.join(work, 'long.js'), 'for (let i = 0; i < 200; i++) setInterval(() => console.log(i), 50);');
  await withStepper(['long.js', '--for', '5s'], async (page) => {
    await page.keyboard.press('End');
    assert.match(await text(page, '#why'), /Only the first 500\d steps/);
    assert.ok(await page.$$eval('*', (all) => all.length) < 2000);
  });
  console.log('the stepper works in Chromium');
} finally {
  await browser.close();
  fs.rmSync(work, { recursive: true });
}
