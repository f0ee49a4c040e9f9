// The two kinds of art node. A skeleton ignores its content size and is fitted by scale; a sprite is the reverse.

import type { Bounds, GeometryRuntime } from "@rachis/core/measure";
import { type Color, type Material, Sprite, type SpriteFrame, UIOpacity, type UIRenderer, type sp } from "cc";
import { type Layout, type Look, type Scale, centered, layOut, setBox } from "./layout.js";
import { forgetDrawn } from "./measure.js";
import { OutlineMaterial, outlineSkeleton, outlineSprite } from "./outlines.js";
import { trimFrame } from "./trim.js";

/** A component that draws, and the settings that it was given in the editor. */
abstract class Art<Drawer extends UIRenderer> {
  protected readonly outline: OutlineMaterial;
  protected readonly authoredScale: Scale;
  readonly #authoredColor: Color;
  readonly #authoredMaterial: Material | null;

  constructor(
    protected readonly runtime: GeometryRuntime,
    readonly component: Drawer,
    outlineMaterial: Material | null | undefined,
  ) {
    this.outline = new OutlineMaterial(outlineMaterial);
    this.authoredScale = component.node.scale.clone();
    this.#authoredColor = component.color.clone();
    this.#authoredMaterial = component.customMaterial;
  }

  /** Hides the node, and undoes what its last occupant changed. */
  reset(): void {
    this.component.node.active = false;
    this.component.color = this.#authoredColor;
    this.component.customMaterial = this.#authoredMaterial;
    this.move(0, 0, this.authoredScale.x, this.authoredScale.y);
  }

  destroy(): void {
    this.outline.destroy();
  }

  protected move(x: number, y: number, scaleX: number, scaleY: number): void {
    this.component.node.setPosition(x, y, 0);
    this.component.node.setScale(scaleX, scaleY, 1);
  }
}

const LISTENERS = ["Start", "Interrupt", "End", "Dispose", "Complete", "Event"] as const;

const settingsOf = ({ timeScale, paused, enableBatch }: sp.Skeleton) => ({ timeScale, paused, enableBatch });

export class SkeletonArt extends Art<sp.Skeleton> {
  readonly #authored = settingsOf(this.component);
  /** What the node's opacity was before it was concealed. */
  #opacity: number | undefined;

  set(data: sp.SkeletonData, skin: string | null): void {
    const skeleton = this.component;
    skeleton.node.active = true;
    skeleton.skeletonData = data;
    if (skin !== null) skeleton.setSkin(skin);
    skeleton.setToSetupPose();
  }

  place(bounds: Bounds | null, look: Look): Layout {
    const layout = layOut(this.runtime, bounds, this.authoredScale, look);
    this.move(layout.x, layout.y, layout.scaleX, layout.scaleY);
    if (bounds && look.outline) outlineSkeleton(this.component, this.outline, look.outline, layout.localOutlineWidth);
    return layout;
  }

  /** Has the engine make its vertices, in its own space, without anything being seen. */
  conceal(): void {
    const { node } = this.component;
    const opacity = node.getComponent(UIOpacity) ?? node.addComponent(UIOpacity);
    this.#opacity = opacity.opacity;
    opacity.opacity = 0;
    this.component.enableBatch = false;
    forgetDrawn(this.component);
  }

  reveal(): void {
    if (this.#opacity === undefined) return;
    this.component.node.getComponent(UIOpacity)!.opacity = this.#opacity;
    this.component.enableBatch = this.#authored.enableBatch;
    this.#opacity = undefined;
  }

  override reset(): void {
    const skeleton = this.component;
    this.reveal();
    if (skeleton.skeletonData) {
      for (const name of LISTENERS) skeleton[`set${name}Listener`](() => {});
      skeleton.clearTracks();
      // Without this, setting the same data again would keep the old pose and attachments.
      skeleton.skeletonData = null;
    }
    Object.assign(skeleton, this.#authored);
    super.reset();
  }
}

export class SpriteArt extends Art<Sprite> {
  /** Reading pixels is slow, and pooled objects show the same few frames again and again. */
  readonly #trimmed = new WeakMap<SpriteFrame, SpriteFrame | null>();

  show(frame: SpriteFrame, look: Look): Layout {
    const sprite = this.component;
    if (!this.#trimmed.has(frame)) this.#trimmed.set(frame, trimFrame(this.runtime, frame));
    const trimmed = this.#trimmed.get(frame);
    // Any other size mode would put the content size back to the frame's.
    sprite.sizeMode = Sprite.SizeMode.CUSTOM;
    sprite.type = Sprite.Type.SIMPLE;
    sprite.trim = true;
    sprite.spriteFrame = trimmed ?? frame;

    const art = centered(sprite.spriteFrame.rect.width, sprite.spriteFrame.rect.height);
    const layout = layOut(this.runtime, trimmed ? art : null, this.authoredScale, look);
    const outlined = trimmed && look.outline && layout.localOutlineWidth > 0;
    const quad = outlined ? outlineSprite(this.runtime, sprite, this.outline, look.outline!, art) : art;
    setBox(sprite.node, centered(quad.width * Math.abs(layout.scaleX), quad.height * Math.abs(layout.scaleY)));
    this.move(layout.x, layout.y, Math.sign(layout.scaleX), Math.sign(layout.scaleY));
    return layout;
  }

  override reset(): void {
    this.component.spriteFrame = null;
    super.reset();
  }
}
