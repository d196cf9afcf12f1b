// Opens loopsim's reports with the programs that people use: the HTML in Chromium, the trace in DevTools' parser.
//
//   LOOPSIM=path node reports.mjs [SCREENSHOT_FOLDER]
//
// Run it from a folder in which puppeteer-core, esbuild and @paulirish/trace_engine are installed. Among the
// screenshots is report.png, the picture in the README.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const [screenshots] = process.argv.slice(2);
const require = createRequire(process.cwd() + '/');
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-'));

/** @typedef {import('puppeteer-core').Page} Page */

/** @param {...string} args @returns {string} standard output */
const loopsim = (...args) => spawnSync(process.env.LOOPSIM, args, { cwd: work, encoding: 'utf8' }).stdout;

/** @param {string} name @param {string} text */
function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(work, name)), { recursive: true });
  fs.writeFileSync(path.join(work, name), text);
}

/** Builds a minified app with a library, in which a click renders some rows. @param {number} rows */
function buildShop(rows) {
  write('shop/node_modules/tiny-view/index.js', `
    function diff(text) { let hash = 0; for (let i = 0; i < 2000; i++) hash = Math.imul(hash, 31) + text.length; return hash; }
    function patch(node, text) { node.hash = diff(text); node.textContent = text; }
    export function render(list, items, view) { items.forEach((item, i) => patch(list.children[i], view(item))); }`);
  write('shop/src/orders.js', `import { render } from 'tiny-view';

const list = document.querySelector('#orders');
const orders = Array.from({ length: 300 }, (_, id) => ({ id, total: (id * 7919) % 1000 }));
list.innerHTML = '<li>order</li>'.repeat(orders.length);

function rankOf(order) {
  const sorted = orders.toSorted((a, b) => b.total - a.total);
  return sorted.indexOf(order) + 1;
}

function OrderRow(order) {
  return 'Order ' + order.id + ' is number ' + rankOf(order);
}

function fitRows() {
  list.classList.add('ranked');
  for (const row of [...list.children].slice(0, 40)) {
    row.style.width = row.offsetWidth - 1 + 'px';
  }
}

document.querySelector('#rank').addEventListener('click', function showRanks() {
  performance.mark('clicked');
  render(list, orders.slice(0, ${rows}), OrderRow);
  fitRows();
  performance.measure('ranking', 'clicked');
});
`);
  write('shop/index.html', `<!doctype html><style>.ranked li { font-weight: bold }</style>
    <button id="rank">Rank</button><ul id="orders"></ul><script src="app.js"></script>`);
  require('esbuild').buildSync({
    absWorkingDir: path.join(work, 'shop'), entryPoints: ['src/orders.js'], outfile: 'app.js',
    bundle: true, minifyIdentifiers: true, minifyWhitespace: true, sourcemap: true,
  });
}
const SHOP = ['shop', '--input', '300ms click #rank'];

/** @param {string} name @returns {Promise<{traceEvents: any[], data: any}>} a trace file, and what DevTools makes of it */
async function parseTrace(name) {
  globalThis.DOMRect ??= class {};
  const engine = await import(pathToFileURL(require.resolve('@paulirish/trace_engine')));
  const model = engine.TraceModel.Model.createWithAllHandlers();
  const { traceEvents } = JSON.parse(fs.readFileSync(path.join(work, name)));
  await model.parse(traceEvents);
  return { traceEvents, data: model.parsedTrace().data };
}

async function checkTrace() {
  write('traced.html', `<button id="go"></button><script>
    const spin = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
    go.onclick = () => { spin(120); setTimeout(() => {}, 5); requestAnimationFrame(() => {}); requestIdleCallback(() => {}); scheduler.postTask(() => {}); };
  </script>`);
  const report = JSON.parse(loopsim('jank', 'traced.html', '--input', '100ms click #go', '--json', '--trace', 'trace.json'));
  const { traceEvents, data } = await parseTrace('trace.json');

  assert.equal(data.Meta.traceIsGeneric, false);
  assert.equal(data.Warnings.perWarning.get('LONG_TASK').length, report.longTasks.length);
  assert.equal(data.Frames.frames.filter((frame) => frame.dropped).length, report.frames.dropped);
  const [interaction] = data.UserInteractions.interactionEventsWithNoNesting;
  // The report, like web-vitals, counts the hover events of the same frame as processing, and DevTools as input delay.
  const { inputDelayMs, processingMs } = report.interactions[0];
  assert.ok(Math.abs((interaction.inputDelay + interaction.mainThreadHandling) / 1000 - inputDelayMs - processingMs) < 0.2);
  const arrows = traceEvents.map((event) => `${data.Initiators.eventToInitiator.get(event)?.name} ${event.name}`);
  for (const arrow of ['TimerInstall TimerFire', 'RequestAnimationFrame FireAnimationFrame',
    'RequestIdleCallback FireIdleCallback', 'SchedulePostTaskCallback RunPostTaskCallback']) assert.ok(arrows.includes(arrow), arrow);
}

/** The tree that DevTools draws as a flame chart has original names, and agrees with the report. */
async function checkProfile() {
  buildShop(300);
  loopsim('run', ...SHOP, '--profile', 'chromium', '--trace', 'profile.json');
  const { data } = await parseTrace('profile.json');
  const nameOf = ({ entry }) => entry.callFrame?.functionName ?? entry.name;
  const stackOf = (node) => (node ? `${stackOf(node.parent)}/${nameOf(node)}` : '');
  const nodes = [...data.Renderer.entryToNode.values()];
  const ranks = nodes.filter((node) => nameOf(node) === 'rankOf');
  assert.equal(stackOf(ranks[0]), '/RunTask/EventDispatch/FunctionCall/showRanks/render//OrderRow/rankOf');
  assert.match(ranks[0].entry.callFrame.url, /src\/orders\.js$/);
  assert.equal(ranks[0].entry.callFrame.lineNumber, 6);

  const { causes } = JSON.parse(loopsim('jank', ...SHOP, '--json')).interactions[0];
  const reported = causes.filter(({ at }) => at?.line === 8 || at?.line === 9).reduce((sum, cause) => sum + cause.ms, 0);
  const drawn = ranks.reduce((sum, node) => sum + node.entry.dur / 1000, 0);
  assert.ok(Math.abs(drawn / reported - 1) < 0.02, `DevTools has ${drawn} ms, and the report ${reported}`);

  const restyle = nodes.find((node) => stackOf(node).endsWith('fitRows/UpdateLayoutTree'));
  assert.ok(restyle.entry.args.elementCount > 0);
  assert.ok(nodes.some((node) => stackOf(node).endsWith('fitRows/Layout') && node.entry.args.beginData.dirtyObjects > 0));
  const [[mark], [measure]] = [data.UserTimings.performanceMarks, data.UserTimings.performanceMeasures];
  assert.deepEqual([mark.name, measure.name, measure.ts], ['clicked', 'ranking', mark.ts]);
  assert.ok(measure.dur / 1000 > drawn);
}

/** @param {Page} page @param {string} selector @returns {Promise<string>} */
const text = (page, selector) => page.$eval(selector, (element) => element.innerText);

/** @param {Page} page @param {...string} keys */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {Page} page @param {string} selector @param {number} across a share of its width @param {number} down pixels, from the bottom if negative */
async function clickOn(page, selector, across, down) {
  const box = await (await page.$(selector)).boundingBox();
  await page.mouse.click(box.x + box.width * across, box.y + (down < 0 ? box.height : 0) + down);
}

/** @param {Page} page @param {string} colour of the style sheet @returns {Promise<number[]>} its pixels in each column of the timeline */
const painted = (page, colour) => page.$eval('#tracks', (canvas, colour) => {
  const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${colour}`).slice(1), 16);
  const BELOW_AXIS = 40;
  const { data } = canvas.getContext('2d').getImageData(0, BELOW_AXIS, canvas.width, canvas.height - BELOW_AXIS);
  const columns = Array(canvas.width).fill(0);
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] * 65536 + data[i + 1] * 256 + data[i + 2] === wanted) columns[i / 4 % canvas.width]++;
  }
  return columns;
}, colour);

/** Checks a report, and then that it fits a phone and has a dark mode. @param {string} name @param {(page: Page) => Promise<void>} check */
async function withReport(name, check) {
  const page = await browser.newPage(), problems = [];
  const shoot = (suffix) => screenshots && page.screenshot({ path: path.join(screenshots, `${name}-${suffix}.png`), fullPage: true });
  page.on('pageerror', (error) => problems.push(error));
  page.on('request', (request) => request.isNavigationRequest() || problems.push(request.url()));
  await page.setViewport({ width: 1100, height: 900 });
  await page.goto(pathToFileURL(path.join(work, `${name}.html`)).href);
  assert.deepEqual(problems, []);
  await check(page);
  await shoot('wide');
  await page.setViewport({ width: 360, height: 700 });
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, `${name} overflows`);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(20, 23, 29)');
  await shoot('narrow');
  assert.deepEqual(problems, []);
  await page.close();
}

async function checkRegression() {
  buildShop(30);
  write('before.json', loopsim('jank', ...SHOP, '--cpu', '4', '--json'));
  buildShop(300);
  loopsim('jank', ...SHOP, '--cpu', '4', '--baseline', 'before.json', '--budget', 'work=+10%', '--html', 'regression.html');
  await withReport('regression', async (page) => {
    if (screenshots) await page.screenshot({ path: path.join(screenshots, 'report.png'), clip: { x: 0, y: 0, width: 1100, height: 1000 } });
    assert.match(await text(page, '#verdict'), /1 of 1 budget broken[^]*orders\.js:8/);
    assert.match(await text(page, '#deltas'), /rankOf.*30 → 300 calls/);
    assert.match(await text(page, '#details'), /click on BUTTON#rank[^]*orders\.toSorted/);

    await page.focus('#fold');
    await press(page, 'Tab');
    const names = [];
    for (let i = 0; i < 11; i++) {
      await press(page, 'ArrowDown');
      names.push(await text(page, '#details h2'));
    }
    assert.match(names.join('/'), /ranking\/[^/]+\/BUTTON#rank.onclick\/showRanks\/tiny-view\/OrderRow/);
    const before = await text(page, '#range');
    await press(page, 'Enter');
    assert.notEqual(await text(page, '#range'), before);

    await page.click('#worst');
    await clickOn(page, '#tracks', 0.3, -10);
    assert.match(await text(page, '#details'), /user interaction[^]*Forced layouts\s+40[^]*What ran in it[^]*rankOf/);
    await page.click('#fold');
    await clickOn(page, '#flame', 0.3, 45);
    assert.match(await text(page, '#details'), /^render[^]*Library\s+tiny-view/);
  });
}

async function checkKeystrokes() {
  write('typing.html', `<input id="q"><script>
    q.oninput = () => { for (const end = performance.now() + 400; performance.now() < end;); };
  </script>`);
  const args = ['jank', 'typing.html', '--input', '100ms type #q abcdefghij'];
  const starts = JSON.parse(loopsim(...args, '--json', '--html', 'keys.html')).interactions.map((i) => i.startMs);
  await withReport('keys', async (page) => {
    const start = async () => parseFloat((await text(page, '#details dd')).replace(',', ''));
    await page.click('#all');
    const length = parseFloat((await text(page, '#range')).replace(/^Showing |,/g, ''));
    await clickOn(page, '#tracks', (starts[2] + 20) / length, 56 + 2 * 14 + 7);
    assert.equal(await start(), starts[2]);
    await press(page, 'ArrowLeft', 'ArrowLeft');
    for (const expected of starts) {
      assert.equal(await start(), expected);
      await press(page, 'ArrowRight');
    }
  });
}

async function checkLongRun() {
  write('ticks.html', `<p id="p">0</p><script>
    let ticks = 0;
    const timer = setInterval(function tick() {
      if (++ticks % 1000 === 0) p.textContent = ticks;
      if (ticks === 90000) for (const end = performance.now() + 80; performance.now() < end;);
      if (ticks === 100000) clearInterval(timer);
    }, 4);
  </script>`);
  loopsim('jank', 'ticks.html', '--for', '10m', '--html', 'long.html');
  const bytes = fs.statSync(path.join(work, 'long.html')).size;
  assert.ok(bytes < 4e6, `the report has ${bytes} bytes`);
  await withReport('long', async (page) => {
    const opened = await page.evaluate(() => performance.getEntriesByType('navigation')[0].loadEventEnd);
    console.log(`a report of 100,000 tasks has ${bytes} bytes, and opened in ${Math.round(opened)} ms`);
    assert.match(await text(page, '#details'), /long frame[^]*ticks === 90000/);
    await page.click('#all');
    const tasks = await painted(page, 'task');
    assert.ok(tasks.filter((height) => height > 0).length > tasks.length * 0.98, 'all of the run shows');
    assert.ok(Math.max(...tasks) <= 3, 'an idle thread looks idle');
    assert.ok(Math.max(...await painted(page, 'late')) >= 25, 'the long task and its dropped frames show');
  });
}

const ATTACK = '</script></pre><img src=x onerror=window.broken=1>';

async function checkErrors() {
  write('hostile.js', `performance.measure(${JSON.stringify(ATTACK)});
    for (let i = 0; i < 200; i++) setTimeout(() => { throw new Error(i + ${JSON.stringify(ATTACK)}); });
    alert('a gap');`);
  loopsim('jank', 'hostile.js', '--html', 'hostile.html');
  await withReport('hostile', async (page) => {
    assert.ok((await text(page, '#problems')).includes(ATTACK));
    assert.ok(await page.$eval('#chart', (chart) => chart.offsetTop < 500));
    assert.equal(await page.$('img'), null);
  });
}

async function checkSweep() {
  write('swept.html', `<button id="go">Go</button><script>
    const query = new URLSearchParams(location.search);
    if (query.get('work') === 'a-long-name-3') throw new Error('refused');
    go.onclick = () => { for (const end = performance.now() + 60 * query.get('work').at(-1); performance.now() < end;); };
  </script>`);
  const values = [1, 2, 3, 4, 5, 6].map((n) => `a-long-name-${n}`);
  loopsim('sweep', 'swept.html', '--input', '200ms click #go', '--vary', `?q=a,${ATTACK}`, '--vary', 'policy=oldest,input75',
    '--vary', `?work=${values}`, '--html', 'sweep.html');
  await withReport('sweep', async (page) => {
    assert.ok((await text(page, '#legend')).includes(ATTACK));
    const dots = await page.$$eval('section:first-child .dot', (all) => all.map((dot) => dot.getAttribute('d')));
    assert.equal(new Set(dots).size, 20);
    assert.equal(await page.$('img'), null);
  });
}

const browser = await require('puppeteer-core').launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--no-sandbox', '--disable-background-networking', '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND'],
});
try {
  await checkTrace();
  await checkProfile();
  await checkRegression();
  await checkKeystrokes();
  await checkLongRun();
  await checkErrors();
  await checkSweep();
  console.log('the reports open in Chromium and in DevTools');
} finally {
  await browser.close();
  fs.rmSync(work, { recursive: true });
}
