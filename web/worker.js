// One worker: its own instance of the app's module, of which only the simulation ever runs.

import { initSync, odds, work } from "#module";

onmessage = ({ data: { module, request, scenario } }) => {
  if (module) {
    initSync({ module });
  } else if (request) {
    const reply = work(request);
    postMessage(reply, [reply.buffer]);
  } else {
    // For setting the browser's results and speed against the native ones.
    const started = performance.now();
    postMessage({ odds: JSON.parse(odds(scenario)), seconds: (performance.now() - started) / 1000 });
  }
};
