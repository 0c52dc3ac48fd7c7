import assert from 'node:assert/strict';

const [, , url] = process.argv;
const page = await (await fetch(url)).text();
const files = page.match(/(?<=(?:src|href)=")[^"]+/g);
assert.ok(files.some((file) => file.endsWith('.js')));
for (const file of files) assert.equal((await fetch(new URL(file, url))).status, 200, file);
