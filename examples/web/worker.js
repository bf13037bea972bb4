// Answers the questions of searcher.js.
import { load } from "../../wasm/fastttt.js";

let engine;

onmessage = async ({ data: { method, values, isWatched } }) => {
  try {
    if (!engine) {
      engine = await load();
      postMessage({ isLoaded: true });
    }
    if (isWatched) values.at(-1).progress = (progress) => postMessage({ progress });
    postMessage({ result: engine[method](...values) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
