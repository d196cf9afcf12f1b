import { createRequire } from 'node:module';

/**
 * Returns the path of the command: $LOOPSIM_BINARY, or else that in this system's package.
 * @param {string} [platform]
 * @param {string} [arch]
 * @returns {string}
 */
export function binaryPath(platform = process.platform, arch = process.arch) {
  if (process.env.LOOPSIM_BINARY) return process.env.LOOPSIM_BINARY;
  if (!['linux', 'darwin', 'win32'].includes(platform) || !['x64', 'arm64'].includes(arch)) {
    throw new Error(`${platform} on ${arch} is not supported: only 64-bit Linux, macOS and Windows are`);
  }
  const name = `@loopsim/${platform}-${arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/bin/loopsim${platform === 'win32' ? '.exe' : ''}`);
  } catch (cause) {
    throw new Error(`the package ${name}, which has the program, is missing; install it beside loopsim`, { cause });
  }
}
