// Moves every control of every example, and expects a script that compiles.

import { expect } from "@playwright/test";
import { test } from "./designer";
import { example, exampleNames } from "./server";

/** Runs in the page, since thousands of moves would take too long from outside it. */
async function moveEveryControl(): Promise<{ moves: number; faults: string[] }> {
  const all = <Found extends Element>(selector: string): Found[] => [
    ...document.querySelectorAll<Found>(selector),
  ];
  const pause = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  // Pictures would take most of the time. Only those that measure a field's range are let through.
  const send = window.fetch;
  window.fetch = async (url, options) =>
    /frame|prepare/.test(`${url}`) && !`${options?.body}`.includes('"size":[32,1,32]')
      ? new Response("not drawn", { status: 422 })
      : send(url, options);
  const edited = async (): Promise<void> => {
    await pause();
    const [panel = document.body] = all(".panel");
    if (panel.ariaBusy === "false") return;
    await new Promise((resolve) =>
      new MutationObserver((_, own) => resolve(own.disconnect())).observe(panel, {
        attributes: true,
      }),
    );
    await edited();
  };
  const faults: string[] = [];
  let [moves, turn] = [0, 0];

  const close = async (): Promise<void> => {
    for (const opener of all<HTMLElement>(".panel .opener[aria-expanded=true]")) opener.click();
    await pause();
  };

  /** A step or a source may be refused, with its reason, where the script has no place for it. */
  const tryOut = async (name: string, move: () => void, mayBeRefused = false): Promise<void> => {
    const notice = (): string => all(".notice .trouble")[0]?.textContent ?? "";
    const earlier = notice();
    move();
    await edited();
    moves++;
    const refusal = !mayBeRefused && notice() !== earlier && notice();
    const trouble = all(".problems .error")[0]?.textContent || refusal;
    if (trouble) faults.push(`${name}: ${trouble}`);
  };

  const moveThoseOf = async (scope: string): Promise<void> => {
    const selector = `${scope} :is(input[type=range], input[type=checkbox], select, .icon, [role=menu]):not(:disabled)`;
    for (let index = 0; index < all(selector).length; index++) {
      const control = (): HTMLInputElement =>
        all<HTMLInputElement>(selector)[index] as HTMLInputElement;
      const { type, role, min, max, ariaLabel, children } = control();
      const name = `${scope} ${ariaLabel}`;
      const set = (value: string, event: string) => () => {
        control().value = value;
        control().dispatchEvent(new Event(event, { bubbles: true }));
      };
      // Lists take their choices in turn, so that between them all are tried.
      const choice = children[turn % children.length] as HTMLOptionElement;
      if (type === "range") {
        for (const place of [min, `${0.63 * Number(min) + 0.37 * Number(max)}`, max])
          await tryOut(`${name} at ${place}`, set(place, "input"));
      } else if (type === "select-one" || role === "menu") {
        turn++;
        await tryOut(
          `${name} ${choice.textContent}`,
          role ? () => choice.click() : set(choice.value, "change"),
          true,
        );
      } else if (!/^(Show|Rename|Move) /.test(ariaLabel ?? "")) {
        await tryOut(name, () => control().click(), !ariaLabel?.startsWith("Make "));
      }
      all<HTMLElement>("[aria-label='Go back to the file']")[0]?.click();
      await edited();
    }
  };

  await close();
  await moveThoseOf(".panel");
  for (const key of all<HTMLElement>(".card").map(({ dataset }) => dataset.key)) {
    await close();
    const card = `[data-key="${key}"]`;
    all<HTMLElement>(`${card} .opener`)[0]?.click();
    await pause();
    await moveThoseOf(`${card} > .body`);
  }
  return { moves, faults };
}

/** Refusals that the ends of one slider cannot foresee. They leave the script as it was. */
const fromOtherArguments = /Not changed: .*(does not go with|less 'bottom'|limit sample_cost)/;

test.describe.configure({ mode: "parallel", timeout: 900_000 });

for (const name of exampleNames()) {
  test(`every control of ${name} leaves a script that compiles @slow`, async ({
    designer,
    page,
  }) => {
    await designer.open(example(name));
    const { moves, faults } = await page.evaluate(moveEveryControl);

    expect(faults.filter((fault) => !fromOtherArguments.test(fault))).toEqual([]);
    expect(moves).toBeGreaterThan(20);
  });
}
