// What the tests' HTTP servers share.
import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * Serves on a free port of 127.0.0.1, and returns the address.
 * @param {import('node:http').RequestListener} handler
 */
export async function listenQuietly(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * The same, printing the address for the test to read.
 * @param {import('node:http').RequestListener} handler
 */
export async function listen(handler) {
  console.log(await listenQuietly(handler));
}

/** @param {import('node:http').IncomingMessage} request */
export async function readBody(request) {
  let text = '';
  for await (const chunk of request.setEncoding('utf8')) text += chunk;
  return text;
}
