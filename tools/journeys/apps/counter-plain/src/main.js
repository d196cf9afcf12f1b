// About the least that an app can be.
root.innerHTML = '<h1>Greeter</h1><input id="who"> <button id="go">Count</button><p id="out">Nobody yet</p>';
let clicks = 0;
who.oninput = () => (out.textContent = `Hello, ${who.value}`);
go.onclick = () => (out.textContent = `${++clicks} clicks`);
