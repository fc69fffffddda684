// From a key press to the end of the browser frame that paints the new 512 × 512 map.

import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { BareTab } from "./chromium";
import { test } from "./designer";
import { example } from "./server";

const side = 512;
const rounds = 60;

/** Runs in the page. */
function watchMap(side: number): void {
  let pressed = 0;
  let report = (_: number): void => {};
  addEventListener(
    "keydown",
    ({ timeStamp }) => {
      pressed = timeStamp;
    },
    true,
  );
  const paint = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (image: ImageData) {
    Reflect.apply(paint, this, [image, 0, 0]);
    if (image.width !== side) return;
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => report(performance.now() - pressed);
      port2.postMessage(0);
    });
  };
  const arm = (): void => {
    Object.assign(window, {
      latency: new Promise((resolve) => {
        report = resolve;
      }),
    });
  };
  Object.assign(window, { arm });
}

test("latency", async ({ server }) => {
  await server.start(example("landscape"));
  const tab = new BareTab(server.path("../profile"));
  const expectFigure = (text: string): Promise<void> =>
    expect
      .poll(() => tab.evaluate('document.querySelector("footer")?.textContent ?? ""'))
      .toContain(text);

  const measure = async (name: string, press: (round: number) => Promise<void>): Promise<void> => {
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      // Not a whole number of the display's frames, so that presses meet them at every phase.
      await sleep(100 + (round % 17));
      await tab.evaluate("arm()");
      await press(round);
      times.push(await tab.evaluate("latency"));
    }
    times.sort((a, b) => a - b);
    const at = (share: number): string =>
      `${times[Math.round(share * (rounds - 1))]?.toFixed(1)} ms`;
    console.log(`${name}: median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)}`);
  };

  try {
    await tab.open(server.url);
    await expectFigure("×");
    const lacking = async (length: string): Promise<number> =>
      side - (await tab.evaluate<number>(`document.querySelector(".stage").${length}`));
    // The width comes first, since the controls under a narrow stage take more of the height.
    const width = 1280 + (await lacking("clientWidth"));
    await tab.resize(width, 800);
    await expectFigure(`${side} × `);
    await tab.resize(width, 800 + (await lacking("clientHeight")));
    await expectFigure(`${side} × ${side}`);
    await tab.evaluate(`(${watchMap})(${side})`);

    await tab.evaluate(`document.querySelector('[aria-label="scale"]').focus()`);
    await sleep(1000);
    await measure("slider", () => tab.press("ArrowRight", 39));

    // Each digit, added to the hills' amplitude, makes a program that the server has not seen.
    await tab.evaluate(`document.querySelector(".cm-content").focus();
      getSelection().collapse([...document.querySelectorAll(".token-number")].at(-3), 1)`);
    await measure("edit", (round) => tab.press(`${1 + (round % 9)}`, 49 + (round % 9)));
  } finally {
    await tab.close();
  }
});
