// Where things lie on the screen, and the way from there back to the scene file's own world.
import {session} from "./session.js";

/** @typedef {import("../sconce.js").Point} Point */
/** @typedef {import("./types.js").FlatLight} FlatLight */

const RIM_POINTS = 64;
const SUN_ORBIT = 0.42; // of the frame's shorter side

/** @param {Point} point @param {number} degrees @returns {Point} */
export function turn([x, y], degrees) {
  const angle = degrees * Math.PI / 180;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

/** @param {Point} step in the frame's world @returns {Point} */
function stepOnScreen([x, y]) {
  const {zoom, rotation} = session.drawing.frame.camera;
  return turn([x * zoom, y * zoom], -rotation);
}

/** @param {Point} point in the frame's world @returns {Point} */
export function onScreen([x, y]) {
  const {position, offset} = session.drawing.frame.camera;
  const [across, down] = stepOnScreen([x - position[0], y - position[1]]);
  return [offset[0] + across, offset[1] + down];
}

/** A step on the screen, as one in the scene file's own world. @param {Point} step @returns {Point} */
export function inWorld(step) {
  const {zoom, rotation} = session.drawing.frame.camera;
  const [x, y] = turn(step, rotation);
  return [x / zoom, (session.work.scene.y_up ? -y : y) / zoom];
}

/** @param {import("./types.js").FlatOccluder} occluder @returns {Point[]} on the screen */
export function outlineOf({rect, polygon, line, position, rotation = 0}) {
  const [x, y, width, height] = rect ?? [0, 0, 0, 0];
  /** @type {Point[]} */
  const points = polygon ?? line ?? [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
  return points.map((point) => turn(point, rotation)).map((point) => onScreen([position[0] + point[0], position[1] + point[1]]));
}

/** A lamp's rim on the screen. Its `rightmost` point moves by `growth` pixels for each unit of radius.
 * @param {FlatLight} lamp @returns {{rim: Point[], rightmost: Point, growth: number}} */
export function reachOf({position = [0, 0], radius = 0, offset = [0, 0], stretch = [1, 1], matrix = [1, 0, 0, 1], rotation = 0}) {
  const shift = turn(offset, rotation), centre = onScreen([position[0] + shift[0], position[1] + shift[1]]);
  const [xAxis, yAxis] = [0, 2].map((i) => stepOnScreen(turn([matrix[i] * stretch[0], matrix[i + 1] * stretch[1]], rotation)));
  /** @param {number} angle @returns {Point} */
  const onRim = (angle) => {
    const [u, v] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return [centre[0] + u * xAxis[0] + v * yAxis[0], centre[1] + u * xAxis[1] + v * yAxis[1]];
  };
  return {
    rim: Array.from({length: RIM_POINTS}, (_, i) => onRim(2 * Math.PI * i / RIM_POINTS)),
    rightmost: onRim(Math.atan2(yAxis[0], xAxis[0])),
    growth: Math.hypot(xAxis[0], yAxis[0]),
  };
}

/** @returns {Point} */
export const middleOfFrame = () => [session.drawing.frame.size[0] / 2, session.drawing.frame.size[1] / 2];

/** A sun has no place. Its handle circles the frame's middle, on the side that its light comes from.
 * @param {FlatLight} sun @returns {Point} */
export function placeOfSun({direction = [0, 1], rotation = 0}) {
  const [x, y] = stepOnScreen(turn(direction, rotation)), middle = middleOfFrame();
  const times = SUN_ORBIT * Math.min(...session.drawing.frame.size) / Math.hypot(x, y);
  return [middle[0] - x * times, middle[1] - y * times];
}

/** The `direction` for a scene file that puts the sun's handle towards a point of the screen.
 * @param {FlatLight} sun @param {Point} point @returns {Point} */
export function directionFrom({rotation = 0}, [x, y]) {
  const middle = middleOfFrame();
  return inWorld(turn([middle[0] - x, middle[1] - y], -rotation));
}
