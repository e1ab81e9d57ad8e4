// Runs the Go engine off the page's thread. The first message is the engine, gzipped and in base64.
import "go-wasm-exec";
import { fromBase64, through } from "./bytes";
import { messageOf } from "./dom";

export interface Call {
  operation: "forecast" | "share" | "fix" | "tune";
  request: unknown;
}

export type Reply = { value: unknown } | { error: string };

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const rollcast: (operation: string, request: string) => string | Error;

let started: Promise<void> | undefined;

async function start(packed: string): Promise<void> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await through(fromBase64(packed), new DecompressionStream("gzip")), go.importObject);
  void go.run(instance);
}

async function answer(call: Call): Promise<Reply> {
  try {
    await started;
    const reply = rollcast(call.operation, JSON.stringify(call.request));
    return typeof reply === "string" ? { value: JSON.parse(reply) } : { error: messageOf(reply) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

self.onmessage = ({ data }: MessageEvent<string | Call>): void => {
  if (typeof data === "string") started = start(data);
  else void answer(data).then((reply) => { self.postMessage(reply); });
};
