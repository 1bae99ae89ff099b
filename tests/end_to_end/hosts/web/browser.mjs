// Serves the working folder on this machine, and opens its pages in Chromium. CHROMIUM names another than the path's.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname } from "node:path";

const require = createRequire(new URL("../../../../engine/hosts/web/", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const BLANK = `<!doctype html><title>Test</title><link rel="icon" href="data:,">
<script type="importmap">{ "imports": { "quoin": "./quoin/index.js" } }</script>
<body style="margin: 0; background: #000"><canvas style="display: block; outline: none"></canvas>`;

export async function startBrowser() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const contents = path === "/blank.html" ? BLANK : await readFile(`.${path}`).catch(() => undefined);
    response.writeHead(contents === undefined ? 404 : 200, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      // These give the page a finer clock.
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
    response.end(contents);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await require("playwright-core").chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    // The system's own OpenGL, as the wgpu renderer has. Chromium's SwiftShader places corners less finely.
    args: ["--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist", "--disable-quic"],
  });
  return {
    /** Each error and warning of the page is added to its `complaints`. */
    async open(path, options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(90_000);
      page.complaints = [];
      page.on("pageerror", (error) => page.complaints.push(error.stack));
      page.on("console", (message) => {
        const isExpected = /GPU stall|CONTEXT_LOST_WEBGL|status of 404/.test(message.text());
        if (["error", "warning"].includes(message.type()) && !isExpected) page.complaints.push(message.text());
      });
      await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
