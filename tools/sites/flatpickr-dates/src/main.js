import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
const onChange = (_, text) => console.log("picked " + text);
const common = { now: "2024-03-01", onChange };
flatpickr("#day", { ...common, defaultDate: "2024-03-15 10:30", enableTime: true, allowInput: true });
flatpickr("#span", { ...common, defaultDate: ["2024-03-04", "2024-03-06"], mode: "range" });
go.onclick = () => {
  console.log(day.value, span.value);
  for (const e of document.querySelectorAll(".flatpickr-calendar, .selected, .inRange")) console.log(e.className);
  console.log("done");
};
