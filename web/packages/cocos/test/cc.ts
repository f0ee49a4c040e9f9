// A stand-in for the parts of Cocos Creator that the module uses, with the habits that make fitting hard:
// a sprite resets its size, a skeleton caches its material, and its vertex buffer outlives its data.

export const warnings: string[] = [];
export const warn = (message: string) => warnings.push(message);

class Numbers {
  readonly values: number[];
  constructor(...values: number[]) {
    this.values = values;
  }
  clone() {
    return new Numbers(...this.values);
  }
}
export { Numbers as Color, Numbers as Size, Numbers as Vec2, Numbers as Vec4 };

export class Rect {
  constructor(
    public x: number,
    public y: number,
    public width: number,
    public height: number,
  ) {}
}

const vector = (x: number, y: number) => ({ x, y, clone: () => ({ x, y }) });

export class Node {
  static EventType = { NODE_DESTROYED: "node-destroyed" };
  active = true;
  position = vector(0, 0);
  scale = vector(1, 1);
  readonly #components: Component[] = [new UITransform(this)];
  readonly #listeners: [string, () => void][] = [];

  setPosition(x: number, y: number) {
    this.position = vector(x, y);
  }
  setScale(x: number, y: number) {
    this.scale = vector(x, y);
  }
  addComponent<C extends Component>(Class: new (node: Node) => C): C {
    const component = new Class(this);
    this.#components.push(component);
    return component;
  }
  getComponent<C extends Component>(Class: new (node: Node) => C): C | null {
    return this.#components.find((component): component is C => component instanceof Class) ?? null;
  }
  once(event: string, listener: () => void) {
    this.#listeners.push([event, listener]);
  }
  destroy() {
    for (const [event, listener] of this.#listeners.splice(0)) if (event === Node.EventType.NODE_DESTROYED) listener();
  }
}

export class Component {
  readonly scheduled: (() => void)[] = [];
  constructor(readonly node: Node) {}
  scheduleOnce(callback: () => void) {
    this.scheduled.push(callback);
  }
}

export class UITransform extends Component {
  width = 100;
  height = 100;
  anchorX = 0.5;
  anchorY = 0.5;
  setContentSize(width: number, height: number) {
    Object.assign(this, { width, height });
  }
  setAnchorPoint(anchorX: number, anchorY: number) {
    Object.assign(this, { anchorX, anchorY });
  }
}

export class UIOpacity extends Component {
  opacity = 255;
}

export class Material {
  properties: Record<string, number | number[]> = {};
  source?: Material;
  destroyed = false;
  copy(source: Material) {
    this.source = source;
  }
  setProperty(name: string, value: number | Numbers) {
    this.properties[name] = typeof value === "number" ? value : value.values;
  }
  destroy() {
    this.destroyed = true;
  }
}

class UIRenderer extends Component {
  color = new Numbers(255, 255, 255, 255);
  /** What it draws with: the material's values when that was last changed. */
  drawnWith: Material["properties"] | undefined;
  #material: Material | null = null;

  get customMaterial() {
    return this.#material;
  }
  set customMaterial(material) {
    if (material !== this.#material) this.drawnWith = material ? { ...material.properties } : undefined;
    this.#material = material;
  }
}

export interface Texture {
  width: number;
  height: number;
  image: { width: number; height: number; data: unknown; isCompressed?: boolean };
}

export class SpriteFrame {
  texture!: Texture;
  rect!: Rect;
  rotated = false;
  packable = true;
  original: { _texture: Texture; _x: number; _y: number } | null = null;

  reset({ texture, rect, isRotate = false }: { texture: Texture; rect: Rect; isRotate?: boolean }) {
    return Object.assign(this, { texture, rect, rotated: isRotate });
  }

  /** Bottom left, bottom right, top left and top right, with v down. */
  get uv() {
    const [{ x, y, width, height }, { image }] = [this.rect, this.texture];
    const [across, down] = this.rotated ? [height, width] : [width, height];
    const [left, right] = [x / image.width, (x + across) / image.width];
    const [top, bottom] = [y / image.height, (y + down) / image.height];
    if (this.rotated) return [left, top, left, bottom, right, top, right, bottom];
    return [left, bottom, right, bottom, left, top, right, top];
  }
}

export class Sprite extends UIRenderer {
  static SizeMode = { CUSTOM: 0, TRIMMED: 1 };
  static Type = { SIMPLE: 0 };
  sizeMode = Sprite.SizeMode.TRIMMED;
  spriteFrame: SpriteFrame | null = null;

  render() {
    if (this.sizeMode === Sprite.SizeMode.CUSTOM || !this.spriteFrame) return;
    this.node.getComponent(UITransform)!.setContentSize(this.spriteFrame.rect.width, this.spriteFrame.rect.height);
  }
}

export interface SkeletonData {
  name: string;
  skeletonJsonStr: string;
  atlasText: string;
  scale: number;
  _nativeAsset?: ArrayBuffer;
  /** The x and y of what the engine draws for it. */
  points?: number[][];
}

export class Skeleton extends UIRenderer {
  skeletonData: SkeletonData | null = null;
  timeScale = 1;
  paused = false;
  enableBatch = true;
  skin?: string;
  /** With the node's scale when it was started. */
  playing?: { name: string; loop: boolean; scale: number };
  onComplete?: () => void;
  framesSeen = 0;
  renderData: { floatStride: number } | null = null;
  _vBuffer: Uint8Array | null = null;

  setSkin = (name: string) => (this.skin = name);
  setAnimation = (_track: number, name: string, loop: boolean) =>
    (this.playing = { name, loop, scale: this.node.scale.x });
  clearTracks = () => (this.playing = undefined);
  setCompleteListener = (listener: () => void) => (this.onComplete = listener);
  setToSetupPose() {}
  setStartListener() {}
  setInterruptListener() {}
  setEndListener() {}
  setDisposeListener() {}
  setEventListener() {}

  render() {
    if (!this.node.active) return;
    if (this.node.getComponent(UIOpacity)?.opacity !== 0) this.framesSeen++;
    const rest = Array<number>((this.renderData?.floatStride ?? 9) - 2).fill(9999);
    const floats = this.skeletonData?.points?.flatMap((point) => [...point, ...rest]);
    if (floats) this._vBuffer = new Uint8Array(Float32Array.of(-1, ...floats).buffer, 4);
  }
}
