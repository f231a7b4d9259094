// Between a point, and how far it lies along each axis.
import type { Point } from "./actions.ts";

type Axis = [low: number, high: number, digits: number];
export type Axes = [Axis, Axis];

export const pair = (each: (axis: 0 | 1) => number): Point => [each(0), each(1)];
export const clamp = (share: number) => Math.min(Math.max(share, 0), 1);

export function sharesOf(point: Point, axes: Axes): Point {
  return pair((k) => (point[k] - axes[k][0]) / (axes[k][1] - axes[k][0]));
}

/** The nearest point that lies within the axes, and has no more digits than they show. */
export function pointAt(shares: Point, axes: Axes): Point {
  return pair((k) => {
    const [low, high, digits] = axes[k];
    return +(low + clamp(shares[k]) * (high - low)).toFixed(digits);
  });
}
