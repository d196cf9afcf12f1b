import { probe, count } from "probe";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Button, Chip, Collapse, Dialog, DialogTitle, List, ListItem, TextField } from "@mui/material";
function App() {
  const [open, setOpen] = useState(false);
  return <><Button id="go" disableRipple onClick={() => setOpen(true)}>Go</Button>
    <Collapse in={open}><div style={{ height: 80 }} /></Collapse>
    <List>{Array.from({ length: 60 }, (_, i) => <ListItem key={i}><Chip label={"Item " + i} /></ListItem>)}</List>
    <Dialog open={open} fullWidth><DialogTitle>Edit</DialogTitle><TextField label="Name" /></Dialog></>;
}
createRoot(document.getElementById("root")).render(<App />);
const size = (selector) => { const e = document.querySelector(selector); return e && `${e.offsetWidth}x${e.offsetHeight}`; };
probe("click", () => `${count("li")} items in ${size("ul")}, collapse ${size(".MuiCollapse-root")}, dialog ${size(".MuiDialog-paper")}`);
