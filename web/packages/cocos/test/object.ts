// A pooled game object on the mock engine, and art to show on it.

import { FittedArt, type GeometryRuntime } from "@rachis/cocos";
import type * as cc from "cc";
import { Component, Material, Node, Rect, Skeleton, Sprite, SpriteFrame, UITransform } from "./cc.js";

export function createObject(runtime: GeometryRuntime, outlineMaterial = new Material(), authoredScale = [1, 1]) {
  const root = new Node();
  const [host, skeleton, sprite] = [
    root.addComponent(Component),
    new Node().addComponent(Skeleton),
    new Node().addComponent(Sprite),
  ];
  skeleton.node.setScale(authoredScale[0], authoredScale[1]);
  const parts = { host, skeleton, sprite, skeletonOutline: outlineMaterial, spriteOutline: outlineMaterial };
  const art = new FittedArt(runtime, parts as never);
  const nextFrame = () => {
    skeleton.render();
    sprite.render();
    host.scheduled.splice(0).forEach((callback) => callback());
  };
  return { art, root, skeleton, sprite, nextFrame };
}

export function sizeOf(node: Node): number[] {
  const { width, height } = node.getComponent(UITransform)!;
  return [width, height];
}

/** x, y, and the two scales. */
export function placeOf({ position, scale }: Node): number[] {
  return [position.x, position.y, scale.x, scale.y];
}

/**
 * A frame at (16, 8) of a 128 x 64 sheet, in which it takes 64 x 48 pixels. Its art is red, and takes a rectangle of
 * those. Every pixel around the frame is opaque blue.
 */
export function sheetFrame([left, top, width, height]: number[], rotated = false): SpriteFrame & cc.SpriteFrame {
  const data = new Uint8ClampedArray(128 * 64 * 4);
  const fill = (x: number, y: number, across: number, down: number, color: number[]) => {
    for (let index = 0; index < across * down; index++) {
      data.set(color, ((y + Math.floor(index / across)) * 128 + x + (index % across)) * 4);
    }
  };
  fill(0, 0, 128, 64, [0, 0, 255, 255]);
  fill(16, 8, 64, 48, [0, 0, 0, 0]);
  fill(16 + left, 8 + top, width, height, [255, 0, 0, 255]);
  const rect = rotated ? new Rect(16, 8, 48, 64) : new Rect(16, 8, 64, 48);
  const texture = { width: 128, height: 64, image: { width: 128, height: 64, data } };
  return new SpriteFrame().reset({ texture, rect, isRotate: rotated }) as never;
}
