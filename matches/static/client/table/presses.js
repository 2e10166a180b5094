// Watches how the player presses, so that one gesture sends one answer.

const DOUBLE_TAP_MS = 400;

export class Presses {
  /** @param {HTMLElement} area */
  constructor(area) {
    this.byKeyboard = false;
    this.answeredAt = -Infinity;
    this.spent = false;
    area.addEventListener("click", (event) => this.screen(event), { capture: true });
    area.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  answered() {
    this.spent = true;
    this.answeredAt = performance.now();
  }

  /** The next prompt can be drawn between the halves of a double click. @param {MouseEvent} event */
  screen(event) {
    this.byKeyboard = event.detail === 0;
    // Not every touch screen counts its taps in `detail`.
    const tapped = event instanceof PointerEvent && event.pointerType === "touch";
    const again = event.detail > 1 || (tapped && event.timeStamp - this.answeredAt < DOUBLE_TAP_MS);
    if (again && this.spent) event.stopPropagation();
    else this.spent = false;
  }
}
