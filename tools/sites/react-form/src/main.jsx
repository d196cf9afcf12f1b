import { useState } from "react";
import { createRoot } from "react-dom/client";
const blank = {
  name: "", code: "", phone: "", email: "", age: "30", born: "", land: "fr", plan: "free", level: "5", notes: "",
};
const masks = {
  code: (text) => text.toUpperCase(),
  phone: (text) => text.replace(/\D/g, "").replace(/^(\d{3})(\d)/, "$1-$2"),
};
function App() {
  const [form, setForm] = useState({ ...blank, agreed: false });
  const [touched, setTouched] = useState([]);
  const set = (name, value) => setForm((old) => ({ ...old, [name]: value }));
  const bind = (name) => ({
    id: name,
    value: form[name],
    onChange: ({ target }) => set(name, masks[name]?.(target.value) ?? target.value),
    onBlur: () => setTouched((old) => [...old, name]),
  });
  const submit = (event) => {
    event.preventDefault();
    console.log(JSON.stringify(form), touched.join(), "scrolled " + Math.round(scrollY));
  };
  const rows = [
    <input {...bind("name")} onFocus={({ target }) => target.select()} required />,
    <input {...bind("code")} maxLength={5} />,
    <input {...bind("phone")} type="tel" />,
    <input {...bind("email")} type="email" />,
    <input {...bind("age")} type="number" min={0} />,
    <input {...bind("born")} type="date" />,
    <select {...bind("land")}><option value="fr">France</option><option value="de">Germany</option>
      <option value="gr">Greece</option></select>,
    ["free", "team", "firm"].map((plan) => <label key={plan}>
      <input type="radio" name="plan" checked={form.plan === plan} onChange={() => set("plan", plan)} />{plan}</label>),
    <input {...bind("level")} type="range" max={10} />,
    <textarea {...bind("notes")} />,
    <label><input type="checkbox" checked={form.agreed} onChange={(e) => set("agreed", e.target.checked)} />Agree</label>,
    <button id="send" disabled={!form.agreed}>Send</button>,
  ];
  return <form onSubmit={submit}>{rows.map((row, i) => <div key={i} style={{ height: 130 }}>{row}</div>)}</form>;
}
createRoot(root).render(<App />);
go.onclick = () => {
  console.log(root.innerHTML);
  console.log("done");
};
