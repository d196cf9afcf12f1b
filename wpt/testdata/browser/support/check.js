// Logs what each step gives or throws, one step after another.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const next = (target, ...types) => new Promise((resolve) => {
  for (const type of types) target.addEventListener(type, resolve, { once: true });
  setTimeout(() => resolve({ type: 'nothing' }), 2500);
});
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const blobURL = (text, type = 'text/javascript') => URL.createObjectURL(new Blob([text], { type }));

async function check(steps) {
  await new Promise((resolve) => addEventListener('load', () => setTimeout(resolve)));
  for (const [name, step] of Object.entries(steps)) {
    try {
      console.log(`${name}: ${JSON.stringify(await step())}`.replaceAll(location.origin, ''));
    } catch (error) {
      console.log(`${name}: throws ${error.name}`);
    }
  }
  console.log('done');
}

function thrown(step) {
  try {
    step();
    return 'nothing';
  } catch (error) {
    return error.name;
  }
}
