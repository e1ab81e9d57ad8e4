// Builds dist/index.html: one file that holds the styles, the script and the engine.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const largest = 7_000_000;

function policy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'", // CodeMirror writes its own
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

function onePage(): Plugin {
  return {
    name: "one-page",
    enforce: "post",
    generateBundle(_, bundle): void {
      let script = "";
      let styles = "";
      for (const [name, output] of Object.entries(bundle)) {
        if (output.type === "chunk") script += output.code.replaceAll("</script", "<\\/script").replaceAll("<!--", "\\x3c!--");
        else if (name.endsWith(".css")) styles += Buffer.from(output.source).toString();
        Reflect.deleteProperty(bundle, name);
      }
      const engine = gzipSync(readFileSync("../bin/engine.wasm"), { level: 9 }).toString("base64");
      const parts: Record<string, string> = {
        policy: `<meta http-equiv="Content-Security-Policy" content="${policy(script)}" />`,
        styles: `<style>${styles}</style>`,
        scripts: `<script id="engine" type="application/gzip">${engine}</script>\n<script>${script}</script>`,
      };
      const source = readFileSync("index.html", "utf8").replace(/<!-- (\w+) -->/g, (comment, name: string) => parts[name] ?? comment);
      if (Buffer.byteLength(source) > largest) this.error(`the page has ${String(Buffer.byteLength(source))} bytes, and may have ${String(largest)}`);
      this.emitFile({ type: "asset", fileName: "index.html", source });
    },
  };
}

const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();

export default defineConfig({
  plugins: [onePage()],
  resolve: { alias: { "go-wasm-exec": join(goRoot, "lib/wasm/wasm_exec.js") } },
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    cssCodeSplit: false,
    // Browsers of this age have light-dark(), which must stay as it is for the theme switch to work.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: "src/main.ts", output: { format: "iife" } },
  },
});
