/** The parts of the page. CSS lays them out, and the art follows, so rotating the screen needs no code. */

import { BOARD_SIDE, KINDS, TRAY_SIZE } from "./rules.js";

/** A square on the stage. The stage is in CSS pixels with y up, so y is the negative of the page's. */
export interface Spot {
  x: number;
  y: number;
  size: number;
}

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

function addCells(id: string, count: number): HTMLElement[] {
  return Array.from({ length: count }, () => byId(id).appendChild(document.createElement("div")));
}

export const page = {
  stage: byId<HTMLCanvasElement>("stage"),
  upload: byId<HTMLInputElement>("upload"),
  again: byId("again"),
  hero: byId("hero"),
  tray: byId("tray"),
  goals: addCells("goals", KINDS),
  cells: addCells("board", BOARD_SIDE ** 2),
  slots: addCells("tray", TRAY_SIZE),
};

/** The largest square in an element. */
export function spotOf(element: Element): Spot {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: -(y + height / 2), size: Math.min(width, height) };
}

export function showGame(): void {
  document.body.dataset.screen = "playing";
}

export function showEndCard(verdict?: string): void {
  if (verdict) byId("verdict").textContent = verdict;
  document.body.dataset.screen = "end";
}

/** Points the hand at an element, or hides it. */
export function pointAt(element: Element | null): void {
  const hand = byId("hand");
  hand.classList.toggle("shown", element !== null);
  if (!element) return;
  const { x, y, size } = spotOf(element);
  Object.assign(hand.style, { left: `${x - size / 8}px`, top: `${-y}px` });
}

const NOTICE_MILLISECONDS = 7000;
let noticeTimer = 0;

/** Shows a message for a while. It can hold names from the user's files, so it is only ever set as text. */
export function notify(message: string): void {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (byId("notice").textContent = ""), NOTICE_MILLISECONDS);
}
