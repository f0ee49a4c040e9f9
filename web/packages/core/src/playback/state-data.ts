import type { SpineAnimation } from "../data.js";
import type { SpineResource } from "../resource.js";

/** The crossfade durations of a resource, in seconds. A change reaches instances that already exist. */
export class AnimationStateData {
  readonly #resource: SpineResource;

  /** @internal */
  constructor(resource: SpineResource) {
    this.#resource = resource;
  }

  /** For the pairs of animations that have none of their own. It starts at 0. */
  get defaultMix(): number {
    const { module, handle } = this.#resource;
    return module.call("resource_mix", handle, null, null).number();
  }

  set defaultMix(seconds: number) {
    const { module, handle } = this.#resource;
    module.call("resource_set_mix", handle, null, null, seconds);
  }

  getMix(from: SpineAnimation | string, to: SpineAnimation | string): number {
    const { module, handle } = this.#resource;
    return module.call("resource_mix", handle, nameOf(from), nameOf(to)).number();
  }

  setMix(from: SpineAnimation | string, to: SpineAnimation | string, seconds: number): void {
    const { module, handle } = this.#resource;
    module.call("resource_set_mix", handle, nameOf(from), nameOf(to), seconds);
  }
}

/** @internal */
export function nameOf(animation: SpineAnimation | string): string {
  return typeof animation === "string" ? animation : animation.name;
}
