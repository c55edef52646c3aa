// Serves the site on loopback, and drives it in headless Chromium.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { type Browser, type BrowserContext, chromium, type Page } from "playwright-core";

/** Chrome comes first, since Ubuntu's Chromium is a snap, which cannot read every folder. */
const BROWSERS = ["google-chrome", "chromium", "chromium-browser"];
/** The site must work from any path. */
const SUB_PATH = "/some/where/";
const TIMEOUT_MS = 60_000;
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

declare global {
  interface Window {
    /** How far the sound has swung in the last few hundredths of a second, from 0 to 2. */
    loudness(): number;
  }
}

export async function serve(folder: string): Promise<{ server: Server; address: string }> {
  const server = createServer(({ url = "" }, response) => {
    const name = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length) || "index.html" : "";
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    readFile(join(folder, name)).then(
      (bytes) => response.writeHead(200, { "content-type": type }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { server, address: `http://127.0.0.1:${port}${SUB_PATH}` };
}

export function launch(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = paths.find(existsSync);
  if (!executablePath) throw new Error(`none of ${BROWSERS.join(", ")} is on PATH`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs in the page: all that goes to the speakers also goes to an analyser. */
function tapSpeakers(): void {
  let tap: AnalyserNode | undefined;
  AudioNode.prototype.connect = new Proxy(AudioNode.prototype.connect, {
    apply(connect, node: AudioNode, inputs) {
      if (inputs[0] instanceof AudioDestinationNode) {
        if (tap?.context !== node.context) tap = node.context.createAnalyser();
        Reflect.apply(connect, node, [tap]);
      }
      return Reflect.apply(connect, node, inputs);
    },
  });
  window.loudness = () => {
    const samples = new Float32Array(2048);
    tap?.getFloatTimeDomainData(samples);
    return Math.max(...samples) - Math.min(...samples);
  };
}

export class Tab {
  /** Exceptions, refusals by the content security policy, and requests to anywhere but the site. */
  static faults: string[] = [];
  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
  }

  static async open(context: BrowserContext, address: string, prelude = () => {}): Promise<Tab> {
    const page = await context.newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => Tab.faults.push(String(error.stack)));
    page.on("console", (it) => it.type() === "error" && Tab.faults.push(it.text()));
    page.on("request", (it) => {
      const url = it.url();
      if (!url.startsWith(address) && !url.startsWith("blob:")) Tab.faults.push(url);
    });
    await page.addInitScript(tapSpeakers);
    await page.addInitScript(prelude);
    await page.goto(address);
    return new Tab(page);
  }

  async awaitState(state: string): Promise<void> {
    await this.page.waitForSelector(`body[data-state=${state}]`);
  }

  async awaitText(selector: string, words: string | RegExp): Promise<void> {
    await this.page.locator(selector, { hasText: words }).first().waitFor();
  }

  ask(command: string): Promise<string> {
    const timeout = new Promise<never>((_, reject) => {
      setTimeout(reject, TIMEOUT_MS, new Error(`\`${command}\` got no answer`)).unref();
    });
    return Promise.race([this.page.evaluate((line) => window.sector0(line), command), timeout]);
  }

  /** Asks until the answer is right. Each question waits for the game's next turn. */
  async awaitAnswer(
    command: string,
    isRight: (answer: string) => boolean | Promise<boolean>,
  ): Promise<string> {
    for (const deadline = Date.now() + TIMEOUT_MS; ; ) {
      await this.awaitState("running");
      const answer = await this.ask(command).catch(String);
      if (await isRight(answer)) return answer;
      if (Date.now() > deadline) throw new Error(`\`${command}\` still answers ${answer}`);
    }
  }

  awaitScreen(start: string): Promise<string> {
    return this.awaitAnswer("screen", (it) => it.startsWith(start));
  }

  /** Compares the six bits of each colour that a VGA has. */
  async awaitPicture(png: Buffer): Promise<void> {
    const expected = await this.page.evaluateHandle(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        if (!context) throw new Error("there is no canvas to draw on");
        context.drawImage(picture, 0, 0);
        return context.getImageData(0, 0, picture.width, picture.height);
      },
      [...png],
    );
    await this.page.waitForFunction(({ width, height, data }) => {
      const context = document.querySelector("canvas")?.getContext("2d");
      const seen = context?.getImageData(0, 0, width, height).data;
      return seen?.every((value, index) => value >> 2 === (data[index] ?? 0) >> 2);
    }, expected);
  }

  async drop(name: string, bytes: Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...bytes] },
    );
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }
}
