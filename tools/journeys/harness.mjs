// What the recorder and the benchmark of the journeys share.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { once } from 'node:events';
import { createRequire } from 'node:module';

// How long the load and each action are watched, in ms. The fit waits as long.
export const LOAD = 1200;
export const STEP = 500;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

export const read = (name) => JSON.parse(fs.readFileSync(new URL(name, import.meta.url), 'utf8'));
export const journeys = read('journeys.json');

/** Serves whichever folder is the `root` of the object that it returns. */
export async function serve() {
  const site = { root: '', host: '' };
  const server = http.createServer((request, response) => {
    if (!request.url.startsWith('/')) return response.writeHead(403).end(); // as Chromium's proxy, it refuses all
    const file = path.join(site.root, path.posix.normalize(request.url.split('?')[0]).replace(/\/$/, '/index.html'));
    fs.readFile(file, (error, body) => {
      response.writeHead(error ? 404 : 200, { 'content-type': TYPES[path.extname(file)] ?? 'text/plain' }).end(body);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  site.host = `127.0.0.1:${server.address().port}`;
  return site;
}

/** Starts a Chromium that reaches only a site, with the driver that `prepare` has put in a folder. */
export function launch(folder, site) {
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return createRequire(path.resolve(folder, 'build/apps') + '/')('puppeteer-core').launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: [...asRoot, '--disable-gpu', '--disable-background-networking', `--proxy-server=${site.host}`,
      '--disable-features=SpareRendererForSitePerProcess'],
    networkEnabled: false,
  });
}
