// Opens loopsim's reports with the programs that people use: the HTML in Chromium, the trace in DevTools' parser.
//
//   LOOPSIM=path node reports.mjs EXAMPLES [SCREENSHOT_FOLDER]
//
// Run it from a folder in which puppeteer-core and @paulirish/trace_engine are installed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const [examples, screenshots] = process.argv.slice(2);
const require = createRequire(process.cwd() + '/');
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-'));

/** @param {...string} args @returns {string} standard output */
const loopsim = (...args) => spawnSync(process.env.LOOPSIM, args, { cwd: work, encoding: 'utf8' }).stdout;

async function checkTrace() {
  fs.writeFileSync(path.join(work, 'traced.html'), `<button id="go"></button><script>
    const spin = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
    go.onclick = () => { spin(120); setTimeout(() => {}, 5); requestAnimationFrame(() => {}); requestIdleCallback(() => {}); scheduler.postTask(() => {}); };
  </script>`);
  const report = JSON.parse(loopsim('jank', 'traced.html', '--input', '100ms click #go', '--json', '--trace', 'trace.json'));
  globalThis.DOMRect ??= class {};
  const engine = await import(pathToFileURL(require.resolve('@paulirish/trace_engine')));
  const model = engine.TraceModel.Model.createWithAllHandlers();
  const { traceEvents } = JSON.parse(fs.readFileSync(path.join(work, 'trace.json')));
  await model.parse(traceEvents);
  const { data } = model.parsedTrace();

  assert.equal(data.Meta.traceIsGeneric, false);
  assert.equal(data.Warnings.perWarning.get('LONG_TASK').length, report.longTasks.length);
  assert.equal(data.Frames.frames.filter((frame) => frame.dropped).length, report.frames.dropped);
  const [interaction] = data.UserInteractions.interactionEventsWithNoNesting;
  assert.ok(Math.abs(interaction.mainThreadHandling / 1000 - report.interactions[0].processingMs) < 1);
  const arrows = traceEvents.map((event) => `${data.Initiators.eventToInitiator.get(event)?.name} ${event.name}`);
  for (const arrow of ['TimerInstall TimerFire', 'RequestAnimationFrame FireAnimationFrame',
    'RequestIdleCallback FireIdleCallback', 'SchedulePostTaskCallback RunPostTaskCallback']) assert.ok(arrows.includes(arrow), arrow);
}

/** @param {import('puppeteer-core').Browser} browser @param {string} name @param {(page: import('puppeteer-core').Page) => Promise<void>} check */
async function withReport(browser, name, check) {
  const page = await browser.newPage(), problems = [];
  page.on('pageerror', (error) => problems.push(error));
  page.on('request', (request) => request.isNavigationRequest() || problems.push(request.url()));
  await page.setViewport({ width: 1100, height: 900 });
  await page.goto(pathToFileURL(path.join(work, `${name}.html`)).href);
  await check(page);
  if (screenshots) await page.screenshot({ path: path.join(screenshots, `${name}.png`), fullPage: true });
  assert.deepEqual(problems, []);
}

/** @param {import('puppeteer-core').Browser} browser */
async function checkPages(browser) {
  /** @param {import('puppeteer-core').Page} page @param {string} selector @returns {Promise<string>} */
  const text = (page, selector) => page.$eval(selector, (element) => element.innerText);

  fs.cpSync(examples, path.join(work, 'examples'), { recursive: true });
  loopsim('jank', 'examples/jank/layout-thrash.html', '--input', '200ms click #grow', '--html', 'jank.html');
  await withReport(browser, 'jank', async (page) => {
    assert.match(await text(page, '#details'), /click on BUTTON#grow[^]*growRows/);
    const whole = await text(page, '#range'), box = await (await page.$('canvas')).boundingBox();
    await page.click('#in');
    assert.notEqual(await text(page, '#range'), whole);
    await page.click('#all');
    await page.mouse.click(box.x + box.width * 0.75, box.y + box.height - 15);
    assert.match(await text(page, '#details'), /user interaction[^]*Forced layouts\s+599/);
  });

  const attack = '</script></pre><img src=x onerror=window.broken=1>';
  fs.writeFileSync(path.join(work, 'hostile.js'), `throw new Error(${JSON.stringify(attack)})`);
  loopsim('jank', 'hostile.js', '--html', 'hostile.html');
  await withReport(browser, 'hostile', async (page) => {
    assert.ok((await text(page, '#problems')).includes(attack));
    assert.equal(await page.$('img'), null);
  });

  loopsim('sweep', 'examples/jank/slow-click.html', '--input', '200ms click #sort', '--vary', `?q=a,${attack}`, '--vary', 'cpu=1..3', '--html', 'sweep.html');
  await withReport(browser, 'sweep', async (page) => {
    assert.ok((await text(page, '#legend')).includes(attack));
    assert.equal((await page.$$('section:first-child circle')).length, 6);
    assert.equal(await page.$('img'), null);
  });
}

const browser = await require('puppeteer-core').launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--no-sandbox', '--disable-background-networking', '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND'],
});
try {
  await checkTrace();
  await checkPages(browser);
  console.log('the reports open in Chromium and in DevTools');
} finally {
  await browser.close();
  fs.rmSync(work, { recursive: true });
}
