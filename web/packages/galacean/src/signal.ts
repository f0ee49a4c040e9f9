import type { Component, Entity } from "@galacean/engine";
import type { Signal as CoreSignal } from "@rachis/core";

type Callback<Source> = (source: Source) => void;

/** The names of a component's methods that accept a `Source`. */
type MethodOf<C, Source> = { [Name in keyof C]: C[Name] extends Callback<Source> ? Name : never }[keyof C] & string;

interface Listener<Source> {
  /** A function, or the component whose `method` is called. */
  readonly target: Callback<Source> | Component;
  readonly method: string | undefined;
  readonly once: boolean;
  /** What the core's signal calls. */
  readonly relay: () => void;
}

/**
 * A stage of a renderer's update. A listener is a function, or a component and the name of one of its methods.
 *
 * A clone of the entity gets no functions. It gets the methods, of its own components where they were cloned with it.
 * A destroyed component stops listening.
 */
export class Signal<Source> {
  /** It alone decides the order of calls, and what a change in the middle of them does. */
  readonly #core: Pick<CoreSignal<unknown>, "on" | "off">;
  readonly #source: Source;
  readonly #listeners = new Set<Listener<Source>>();

  /** @internal */
  constructor(core: Pick<CoreSignal<unknown>, "on" | "off">, source: Source) {
    this.#core = core;
    this.#source = source;
  }

  get hasListeners(): boolean {
    return this.#listeners.size > 0;
  }

  /** Adds a listener, unless it is there already. */
  on(listener: Callback<Source>): void;
  on<C extends Component>(component: C, method: MethodOf<C, Source>): void;
  on(target: Callback<Source> | Component, method?: string): void {
    this.#add(target, method, false);
  }

  /** Adds a listener for one call. */
  once(listener: Callback<Source>): void;
  once<C extends Component>(component: C, method: MethodOf<C, Source>): void;
  once(target: Callback<Source> | Component, method?: string): void {
    this.#add(target, method, true);
  }

  /** Removes a listener, which is not called again. */
  off(listener: Callback<Source>): void;
  off<C extends Component>(component: C, method: MethodOf<C, Source>): void;
  off(target: Callback<Source> | Component, method?: string): void {
    const listener = this.#find(target, method);
    if (listener) this.#remove(listener);
  }

  removeAll(): void {
    this.#listeners.forEach((listener) => this.#remove(listener));
  }

  /** @internal */
  cloneTo(copy: Signal<Source>, root: Entity, rootCopy: Entity): void {
    for (const { target, method, once } of this.#listeners) {
      if (typeof target === "function" || target.destroyed) continue;
      copy.#add(copyOfComponent(target, root, rootCopy) ?? target, method, once);
    }
  }

  #find(target: unknown, method: string | undefined): Listener<Source> | undefined {
    return [...this.#listeners].find((listener) => listener.target === target && listener.method === method);
  }

  #add(target: Callback<Source> | Component, method: string | undefined, once: boolean): void {
    if (typeof target !== "function" && typeof Reflect.get(target, method ?? "") !== "function") {
      throw new Error(`the component has no method "${method}" to listen with`);
    }
    if (this.#find(target, method)) return;
    const listener = { target, method, once, relay: () => this.#call(listener) };
    this.#listeners.add(listener);
    this.#core.on(listener.relay);
  }

  #remove(listener: Listener<Source>): void {
    this.#listeners.delete(listener);
    this.#core.off(listener.relay);
  }

  #call(listener: Listener<Source>): void {
    const { target, method, once } = listener;
    if (once) this.#remove(listener);
    if (typeof target === "function") target(this.#source);
    else if (target.destroyed) this.#remove(listener);
    else Reflect.get(target, method!).call(target, this.#source);
  }
}

/** A component's counterpart in the copy of a tree. One from outside the tree has none. */
function copyOfComponent(component: Component, root: Entity, rootCopy: Entity): Component | undefined {
  const siblings = (entity: Entity) => entity.getComponents(component.constructor as new () => Component, []);
  const entityCopy = copyOfEntity(component.entity, root, rootCopy);
  return entityCopy && siblings(entityCopy)[siblings(component.entity).indexOf(component)];
}

function copyOfEntity(entity: Entity, root: Entity, rootCopy: Entity): Entity | undefined {
  if (entity === root) return rootCopy;
  const { parent } = entity;
  return parent ? copyOfEntity(parent, root, rootCopy)?.children[parent.children.indexOf(entity)] : undefined;
}
