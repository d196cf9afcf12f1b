import { probe, count, text } from "probe";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { AnimatePresence, motion } from "motion/react";
function App() {
  const [rows, setRows] = useState(Array.from({ length: 40 }, (_, i) => i));
  return <><button id="go" onClick={() => setRows(rows.filter((i) => i % 4))}>Go</button><AnimatePresence>
    {rows.map((i) => <motion.p key={i} layout style={{ height: 20, margin: 4 }} initial={{ opacity: 0 }} animate={{ opacity: 1 }} exit={{ opacity: 0, x: -40 }}>Row {i}</motion.p>)}
  </AnimatePresence></>;
}
createRoot(document.getElementById("root")).render(<App />);
const rows = () => [...document.querySelectorAll("p")];
probe("click", () => `${count("p")} rows, first ${text("p")}, span ${rows().at(-1).getBoundingClientRect().top - rows()[0].getBoundingClientRect().top}`);
