// A to-do list inside a Bootstrap page of about 6,500 elements.
import { memo, useState } from "react";
import { createRoot } from "react-dom/client";
import "bootstrap/dist/css/bootstrap.css";
const range = (n) => Array.from({ length: n }, (_, i) => i);
const Icon = () => <svg width="16" height="16" viewBox="0 0 16 16"><path d="M2 2h12v12H2zM5 8l2 2 4-4" /></svg>;
const Folders = memo(() => <nav className="col-3 list-group overflow-auto vh-100">{range(300).map((i) =>
  <a key={i} href="#" className="list-group-item list-group-item-action d-flex gap-2">
    <Icon /><span className="flex-grow-1 text-truncate">Folder {i}</span><span className="badge text-bg-light">{i % 17}</span>
  </a>)}</nav>);
const Mail = memo(({ open, onOpen }) => <div className="col-5 overflow-auto vh-100">{range(500).map((i) =>
  <article key={i} className={"card mb-1" + (i === open ? " border-primary" : "")} onClick={() => onOpen(i)}>
    <div className="card-body p-2"><h3 className="h6 d-flex justify-content-between"><b>Sender {i}</b><small>{i % 24}:00</small></h3>
      <p className="card-text small text-secondary">The report for week {i} is ready, and <a href="#">waits for review</a>.</p>
      <button className="btn btn-sm btn-outline-secondary"><i /></button></div>
  </article>)}</div>);
function App() {
  const [todos, setTodos] = useState([]);
  const [text, setText] = useState("");
  const [open, setOpen] = useState(-1);
  const [dark, setDark] = useState(false);
  const add = (event) => { event.preventDefault(); setTodos([...todos, { text }]); setText(""); };
  const toggle = (todo) => setTodos(todos.map((other) => (other === todo ? { ...todo, done: !todo.done } : other)));
  return <div className="container-fluid bg-body" data-bs-theme={dark ? "dark" : "light"}><div className="row">
    <Folders /><Mail open={open} onOpen={setOpen} />
    <form className="col-4" onSubmit={add}>
      <button id="theme" type="button" className="btn btn-primary" onClick={() => setDark(!dark)}>Theme</button>
      <input id="new" className="form-control" value={text} onChange={(event) => setText(event.target.value)} />
      {todos.map((todo, i) => <label key={i} className="form-check">
        <input type="checkbox" className="form-check-input" checked={!!todo.done} onChange={() => toggle(todo)} />{todo.text}</label>)}
    </form>
  </div></div>;
}
createRoot(root).render(<App />);
