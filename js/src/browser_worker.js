import { serve } from "./tasks.js";

const handle = serve((message) => postMessage(message));
addEventListener("message", ({ data }) => handle(data));
