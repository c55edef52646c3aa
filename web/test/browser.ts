// Usage: npm test -- FOLDER
// Plays the site in FOLDER as a visitor would. Each step goes on from where the last one ended.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { launch, serve, Tab } from "./harness.ts";

const folder = process.argv[2] ?? "../dist/web";
const HALL = readFileSync("../tests/fixtures/hall.txt");
/** As markup it would be an entity, and on the console's line several names. */
const AWKWARD = "côte's &lt;b&gt; 城; quit #1.txt";

/** Waits until the player stays in one place while the world changes ten times. */
function awaitRest(tab: Tab): Promise<string> {
  let [place, checksum, changes] = ["", "", 0];
  return tab.awaitAnswer("where", async (now) => {
    checksum = await tab.awaitAnswer("checksum", (it) => it !== checksum);
    [place, changes] = [now, now === place ? changes + 1 : 0];
    return changes === 10;
  });
}

async function walk(tab: Tab, key: string): Promise<void> {
  const start = await tab.ask("where");
  await tab.page.keyboard.down(key);
  await tab.awaitAnswer("where", (it) => it !== start);
  await tab.page.keyboard.up(key);
}

async function step(name: string, work: () => Promise<void>): Promise<void> {
  const start = performance.now();
  await work();
  assert.deepEqual(Tab.faults, []);
  console.log(`ok: ${name} (${Math.round(performance.now() - start)} ms)`);
}

const { server, address } = await serve(folder);
const browser = await launch();
try {
  const context = await browser.newContext();
  const tab = await Tab.open(context, address);
  const { page } = tab;
  const hasRow = (name: string) => tab.awaitText("#files b", name);
  let savedPlace = "";
  let save = Buffer.alloc(0);

  await step("the title shows at 4:3, with music", async () => {
    await tab.awaitState("running");
    assert.match(await tab.ask("sound"), /^samples 22050 stereo, opl/);
    const box = await page.locator("canvas").first().boundingBox();
    assert.equal(box && (box.width / box.height).toFixed(2), "1.33");
    await page.waitForFunction(() => {
      const context = document.querySelector("canvas")?.getContext("2d");
      return new Set(context?.getImageData(0, 0, 320, 200).data).size > 32;
    });
    await page.keyboard.press("Shift");
    await page.waitForFunction(() => window.loudness() > 0.02);
  });

  await step("keys start a game and walk, and none sticks when the focus goes", async () => {
    await tab.awaitAnswer("screen", async (showing) => {
      if (!showing.startsWith("playing")) await page.keyboard.press("Enter");
      return showing.startsWith("playing");
    });
    await walk(tab, "w");
    // The first level is played a square at a time, and without the mouse.
    for (const command of ["map COURT", "play"]) await tab.ask(command);
    const start = await tab.ask("where");
    await page.keyboard.down("ArrowLeft");
    await tab.awaitAnswer("where", (it) => it !== start);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await awaitRest(tab);
    await page.keyboard.up("ArrowLeft");
  });

  await step("a shot breaks the silence, and Ctrl+W would have to be confirmed", async () => {
    await tab.ask("music off");
    await page.waitForFunction(() => window.loudness() < 0.002);
    await page.keyboard.down("Control");
    await page.waitForFunction(() => window.loudness() > 0.05);
    const mayClose = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
    assert.equal(await page.evaluate(mayClose), false);
    await page.keyboard.up("Control");
    assert.equal(await page.evaluate(mayClose), true);
  });

  await step("the mouse turns, and losing it opens the menu", async () => {
    const before = await tab.ask("where");
    await page.click("canvas");
    await page.waitForFunction(() => document.pointerLockElement);
    await page.dispatchEvent("canvas", "mousemove", { movementX: 100 });
    await tab.awaitAnswer("where", (it) => it !== before);
    savedPlace = await awaitRest(tab);
    await page.keyboard.press("F6");
    await hasRow("SAVE0.SAV");
    await page.evaluate(() => document.exitPointerLock());
    await tab.awaitScreen("menu");
  });

  await step("the save outlives a reload, and downloads", async () => {
    await page.reload();
    await tab.awaitState("running");
    for (const key of ["F3", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await tab.awaitAnswer("where", (it) => it === savedPlace);
    const download = page.waitForEvent("download");
    await page.getByLabel("Download SAVE0.SAV").click();
    assert.equal((await download).suggestedFilename(), "SAVE0.SAV");
    save = readFileSync(await (await download).path());
  });

  await step("the canvas shows the golden picture, and full screen keeps it at 4:3", async () => {
    for (const command of ["map COURT", "view 56 112 96"]) await tab.ask(command);
    await tab.awaitPicture(readFileSync("../tests/golden/court-start.png"));
    await page.click("#full-screen");
    await page.waitForFunction(() => {
      const { width, height } = document.querySelector("canvas")?.getBoundingClientRect() ?? {};
      return document.fullscreenElement && height === innerHeight && width === (height * 4) / 3;
    });
    await page.evaluate(() => document.exitFullscreen());
  });

  await step("a second tab has the first one's level, and does not destroy its save", async () => {
    await tab.ask("edit");
    for (const key of ["F2", "Enter"]) await page.keyboard.press(key);
    await hasRow("COURT.txt");
    const second = await Tab.open(context, address);
    await second.awaitState("running");
    for (const command of ["load 0", "step 1", "save 1"]) await tab.ask(command);
    await hasRow("SAVE1.SAV");
    for (const command of ["load 0", "step 2", "save 1"]) await second.ask(command);
    await second.awaitText("#files b", /^SAVE1 \(.+\)\.SAV$/);
    await second.ask("open COURT.txt");
    await second.page.close();
  });

  await step("a dropped map plays, and its name stays text", async () => {
    await tab.drop(AWKWARD, HALL);
    await hasRow(AWKWARD);
    await tab.awaitScreen("playing");
    assert.match(await tab.ask("where"), /^160 224 /);
    await walk(tab, "ArrowUp");
  });

  await step("a bad name and a bad map are refused, and not kept", async () => {
    await tab.drop('<img src=x>"\nquit.txt', HALL);
    await tab.awaitText("#message", '<img src=x>" quit.txt: a file cannot have that name');
    await tab.drop("bad.txt", Buffer.from("sector0 grid 1\nnonsense\n"));
    await tab.awaitText("#message", /bad\.txt:2/);
    await tab.awaitScreen("errors");
    assert.equal(await page.locator("#files b", { hasText: "bad.txt" }).count(), 0);
  });

  await step("Quit says that the PC is off", async () => {
    await page.keyboard.press("Escape");
    await tab.awaitScreen("menu");
    await page.keyboard.press("F10");
    await page.keyboard.press("y");
    await tab.awaitText("#cover", "You have quit");
  });

  await step("with no storage it says so, and a picked save loads", async () => {
    const other = await Tab.open(context, address, () => {
      indexedDB.open = () => {
        throw new DOMException("refused", "SecurityError");
      };
    });
    await other.awaitText("#message", "does not let the page store files");
    await other.page.setInputFiles("#picker", { name: "SAVE5.SAV", mimeType: "", buffer: save });
    await other.awaitText("#files li", /SAVE5\.SAV.*not stored/);
    await other.ask("load 5");
    assert.equal(await other.ask("where"), savedPlace);
    await other.page.close();
  });

  await step("with no WebAssembly it says so", async () => {
    const other = await Tab.open(context, address, () => {
      Reflect.deleteProperty(window, "WebAssembly");
    });
    await other.awaitText("#cover", "no WebAssembly");
  });

  await step("the policy allows no other host, and the licences are there", async () => {
    const policy = await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content");
    assert.match(policy ?? "", /^default-src 'none'(;( [a-z-]+)( '[a-z-]+'| blob:)+)+$/);
    const licences = readFileSync(`${folder}/licences.txt`, "utf8");
    for (const words of [/v86 contributors/, /SeaVGABIOS (rel-)?1\..*LGPL/, /crate pc-keyboard/]) {
      assert.match(licences, words);
    }
  });
} finally {
  for (const fault of Tab.faults) console.error(fault);
  await browser.close();
  server.close();
}
