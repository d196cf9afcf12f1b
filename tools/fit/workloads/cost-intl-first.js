import { timed } from "./support/timed.js";

timed(() => [(1234.5).toLocaleString("en-US"), new Date(0).toLocaleDateString("en-US"), "a".localeCompare("b")]);
