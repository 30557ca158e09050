// Where a browser's keys, wheel and sound differ from a desktop's.

/** What a wheel's notch counts for in `wheelDeltaY`. */
const NOTCH = 120;

/**
 * Copying and pasting arrive as events that the browser makes of these keys, and the rest are its own.
 * @param {KeyboardEvent} event
 */
const isForBrowser = (event) =>
  ["F5", "F12"].includes(event.key) || ((event.ctrlKey || event.metaKey) && /^[cvxrl]$/.test(event.key));

/** The game's window takes each event before the browser can act on it, so these run before that. */
export function adaptInput() {
  const keepKey = (/** @type {KeyboardEvent} */ event) => {
    if (isForBrowser(event)) event.preventDefault = () => {};
  };
  // A browser counts both a wheel and a trackpad in pixels, but one should zoom and the other pan.
  const countNotches = (/** @type {WheelEvent & {wheelDeltaY?: number}} */ event) => {
    const notches = (event.wheelDeltaY ?? 0) / NOTCH;
    if (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL && !event.deltaX && notches && Number.isInteger(notches)) {
      Object.defineProperties(event, { deltaMode: { value: WheelEvent.DOM_DELTA_LINE }, deltaY: { value: -notches } });
    }
  };
  addEventListener("keydown", keepKey, { capture: true });
  addEventListener("wheel", countNotches, { capture: true });
}

/** A browser keeps a page silent until the player has touched it, and the game does not ask again. */
export function resumeSoundOnInput() {
  globalThis.AudioContext &&= class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      const resume = () => this.state === "suspended" && this.resume();
      for (const name of ["pointerdown", "pointerup", "keydown"]) addEventListener(name, resume, { capture: true });
    }
  };
}
