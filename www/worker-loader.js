// The first message is the compiled worker. The Rust side takes over from there, and says when it is ready.
import init, { serve } from "./worker.js";

addEventListener("message", ({ data }) => init({ module_or_path: data }).then(serve).catch(reportError), { once: true });

// A trap inside a job's future surfaces as a rejection, which the page would otherwise never hear of.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
