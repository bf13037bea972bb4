// Answers the questions of searcher.js.
import { load } from "../../wasm/fastttt.js";

let engine;

onmessage = async ({ data: { method, position, options } }) => {
  try {
    if (!engine) {
      engine = await load();
      postMessage({ isLoaded: true });
    }
    postMessage({ result: engine[method](position, options) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
