import { parentPort } from "node:worker_threads";
import { serve } from "./tasks.js";

const handle = serve((message) => parentPort.postMessage(message));
parentPort.on("message", handle);
