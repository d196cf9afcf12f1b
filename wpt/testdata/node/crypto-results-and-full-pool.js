// skip node10: no hkdf
const crypto = require('crypto');
const fs = require('fs');
const show = (name, f) => {
  try { console.log(name, f()); } catch (e) { console.log(name, e.code, e.message); }
};
for (const name of ['md5', 'SHA-1', 'RSA-SHA256', 'sha512-256', 'sha3-256', 'none']) {
  show(name, () => crypto.createHash(name).update('é').copy().update('ff', 'hex').digest('base64url'));
}
show('hmac', () => crypto.createHmac('sha256', crypto.createSecretKey('k')).update('a').digest('hex'));
show('twice', () => { const hash = crypto.createHash('md5'); hash.digest(); hash.digest(); });
show('stream', () => crypto.createHash('md5').setEncoding('hex').end('a').read());
show('hkdf', () => Buffer.from(crypto.hkdfSync('sha256', 'k', 's', 'i', 8)).toString('hex'));
for (const [mode, size] of [['cbc', 16], ['ctr', 16], ['gcm', 12], ['gcm', 16]]) {
  const create = (f, key) => f(`aes-256-${mode}`, Buffer.alloc(32, key), Buffer.alloc(size, 2));
  const cipher = create(crypto.createCipheriv, 1);
  const sealed = cipher.update('seventeen letters', 'utf8', 'base64') + cipher.final('base64');
  for (const key of [1, 3]) {
    show(sealed, () => {
      const decipher = create(crypto.createDecipheriv, key);
      if (mode === 'gcm') decipher.setAuthTag(cipher.getAuthTag());
      return decipher.update(sealed, 'base64', 'hex') + decipher.final('hex');
    });
  }
}
show('scrypt', () => crypto.scryptSync('a', 'b', 4, { N: 2 ** 20 }));
let hashed = 0;
for (let i = 0; i < 4; i++) crypto.pbkdf2('a', 'b', 50000, 8, 'sha256', () => hashed++);
fs.stat(__filename, () => console.log('the file waited for a thread', hashed > 0));
