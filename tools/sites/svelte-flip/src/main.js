import { probe, count, text } from "probe";
import { mount } from "svelte";
import App from "./App.svelte";
mount(App, { target: document.getElementById("root") });
probe("click", () => `${count("li")} rows, first ${text("li")}, height ${document.querySelector("ul").offsetHeight}`);
