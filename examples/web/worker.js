// Runs the searches, so that the page never waits for one.
import { load } from "../../wasm/fastttt.js";

const loading = load();

onmessage = async ({ data: { method, position, options } }) => {
  try {
    postMessage({ result: (await loading)[method](position, options) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
