import { expect } from "vitest";
import { useBrowser } from "../../../test/browser.js";

type Stage = typeof import("./stage.js");

/** Call once, at the top of a test file. The result runs a function in a new page, with what `stage.ts` exports. */
export function useStage() {
  const browser = useBrowser();
  return async <Result, Argument = undefined>(
    work: (lib: Stage, argument: Argument) => Promise<Result>,
    argument?: Argument,
  ): Promise<Result> => {
    const { exports } = await browser.load<Stage>(new URL("stage.ts", import.meta.url));
    return exports.evaluate(work as (lib: Stage, argument: unknown) => Promise<Result>, argument);
  };
}

/** The sRGB byte of a linear value. */
export function srgb(linear: number): number {
  return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
}

/** The linear value of an sRGB byte. */
export function linear(byte: number): number {
  return byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
}

/** Each blend rounds to a byte, so two may add up to this much. */
const ROUNDING = 1.5;

export function expectNear(actual: number[], expected: number[], tolerance = ROUNDING): void {
  expect(actual.map((value, at) => (Math.abs(value - expected[at]) <= tolerance ? expected[at] : value))).toEqual(
    expected,
  );
}
