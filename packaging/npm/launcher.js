#!/usr/bin/env node
// Starts the program from this platform's package, and stands in for it: the streams are its own,
// and signals and the exit code pass through.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';

const require = createRequire(import.meta.url);
const { name, optionalDependencies } = require('./package.json');
const IS_WINDOWS = process.platform === 'win32';
const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'];

function fail(message) {
  console.error(`loadout: ${message}`);
  process.exit(127);
}

function platform() {
  const maps = '/proc/self/maps';
  const isMusl = existsSync(maps) && readFileSync(maps, 'latin1').includes('/ld-musl-');
  return `${process.platform}-${process.arch}${isMusl ? '-musl' : ''}`;
}

function findProgram() {
  const wanted = `${name}-${platform()}`;
  if (!(wanted in optionalDependencies)) {
    const built = Object.keys(optionalDependencies).map((one) => one.slice(name.length + 1));
    fail(`there is no program for ${platform()}, only for ${built.join(', ')}. Build it from source.`);
  }
  try {
    return require.resolve(`${wanted}/bin/loadout${IS_WINDOWS ? '.exe' : ''}`);
  } catch {
    return fail(`the package ${wanted} is missing. Install ${name} again, with its optional dependencies.`);
  }
}

const program = findProgram();
// A Windows console tells the child of Ctrl-C itself, and kill() would end it with no time to tidy up.
const forward = (signal) => IS_WINDOWS || child.kill(signal);
for (const signal of SIGNALS) process.on(signal, forward);

const child = spawn(program, process.argv.slice(2), { stdio: 'inherit' });
// Windows lets nobody move a running program's current folder, which may be that of a skill.
if (IS_WINDOWS) process.chdir('/');
child.on('error', (error) => fail(`cannot start ${program} (${error.code})`));
child.on('exit', (code, signal) => {
  process.exitCode = code ?? 128 + constants.signals[signal];
  if (!signal) return;
  process.off(signal, forward);
  process.kill(process.pid, signal);
});
