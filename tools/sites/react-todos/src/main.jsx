import { useState } from "react";
import { createRoot } from "react-dom/client";
function Todo({ text, save, destroy }) {
  const [draft, setDraft] = useState(null);
  function finish() {
    save(draft);
    setDraft(null);
  }
  if (draft === null) {
    return <li><label onDoubleClick={() => setDraft(text)}>{text}</label><button className="destroy" onClick={destroy}>x</button></li>;
  }
  return <li><input autoFocus value={draft} onChange={(e) => setDraft(e.target.value)} onBlur={finish}
    onKeyDown={(e) => e.key === "Enter" && e.target.blur()} /></li>;
}
function App() {
  const [todos, setTodos] = useState(["jam", "tea", "rye", "oil"].map((text) => ({ id: text, text })));
  return <>
    <ul>{todos.map(({ id, text }) => <Todo key={id} text={text}
      save={(text) => setTodos(todos.map((todo) => todo.id === id ? { id, text } : todo))}
      destroy={() => setTodos(todos.filter((todo) => todo.id !== id))} />)}</ul>
    <button id="report" onClick={report}>Report</button>
  </>;
}
function report() {
  console.log(document.querySelector("ul").innerHTML);
  console.log("done");
}
createRoot(document.getElementById("root")).render(<App />);
