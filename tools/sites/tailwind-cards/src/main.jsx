import { probe, count } from "probe";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import "./s.css";
function App() {
  const [dense, setDense] = useState(false);
  return <div className="flex h-screen flex-col">
    <header className="flex h-14 shrink-0 items-center justify-between border-b px-4">
      <h1 className="text-lg font-bold">Cards</h1>
      <button id="go" className="h-8 w-20 rounded bg-blue-600 text-white" onClick={() => setDense(true)}>Dense</button>
    </header>
    <div className="flex min-h-0 flex-1">
      <nav className="hidden w-48 space-y-2 p-2 md:block"><div className="h-6" /><div className="h-6" /></nav>
      <main className={`grid flex-1 overflow-y-auto p-4 ${dense ? "grid-cols-4 gap-2" : "grid-cols-2 gap-4 lg:grid-cols-3"}`}>
        {Array.from({ length: 120 }, (_, i) => <article key={i} className={`rounded-lg border p-3 shadow transition duration-300 ${dense && i % 3 ? "scale-95 bg-gray-100 opacity-50" : "bg-white"}`}>
          <div className="aspect-video w-full" /><h2 className="mt-2 truncate text-sm">Card {i}</h2>
        </article>)}
      </main>
    </div>
  </div>;
}
createRoot(document.getElementById("root")).render(<App />);
const box = (e) => { const r = e.getBoundingClientRect(); return [r.x, r.y, r.width, r.height].map(Math.round).join(" "); };
probe("click", () => `${count("article")} cards, fifth at ${box(document.querySelectorAll("article")[4])}, scroll height ${document.querySelector("main").scrollHeight}`);
