import { useState } from "react";
import { createRoot } from "react-dom/client";
import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
function App() {
  const [date, setDate] = useState(new Date(2024, 2, 15));
  const change = (next) => {
    console.log("picked " + next?.toDateString());
    setDate(next);
  };
  return <DatePicker id="day" selected={date} onChange={change} showMonthDropdown dropdownMode="select" />;
}
createRoot(root).render(<App />);
go.onclick = () => {
  console.log(root.innerHTML);
  console.log("done");
};
