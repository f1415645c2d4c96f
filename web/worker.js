// One worker: its own instance of the app's module, of which only the simulation ever runs.

import { firstAnswer, initSync, odds, work } from "#module";

onmessage = ({ data: { module, request, link, scenario } }) => {
  if (module) {
    initSync({ module });
  } else if (request) {
    const reply = work(request);
    postMessage(reply, [reply.buffer]);
  } else if (link) {
    firstAnswer(link);
  } else {
    // For setting the browser's results and speed against the native ones.
    const started = performance.now();
    postMessage({ odds: JSON.parse(odds(scenario)), seconds: (performance.now() - started) / 1000 });
  }
};
