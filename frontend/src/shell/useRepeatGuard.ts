import { useEffect } from "react";
import { getWriteCount } from "@/api/coalescing";

/** The usual double-click interval, applied to the keyboard. */
const KEY_REPEAT_INTERVAL_MS = 500;

const captureState = () => ({ writeCount: getWriteCount(), dialog: document.querySelector("dialog[open]") });

/**
 * Discards the second half of a double click or double key press if the first half sent a write request, or
 * opened or closed a dialog. By then another control, such as Cancel or Delete, may be under the pointer.
 */
export function useRepeatGuard() {
  useEffect(() => {
    let initialState = captureState();
    let lastKeyEvent: KeyboardEvent | null = null;

    function filterActivation(event: Event, isRepeat: boolean) {
      const state = captureState();
      if (!isRepeat) initialState = state;
      if (state.writeCount === initialState.writeCount && state.dialog === initialState.dialog) return;
      event.preventDefault();
      event.stopPropagation();
    }

    function handleClick(event: MouseEvent) {
      // `detail` counts consecutive clicks. It is 0 for a click that a key press or a script caused.
      if (event.detail === 0) return;
      lastKeyEvent = null;
      filterActivation(event, event.detail > 1);
    }

    function handleKeyDown(event: KeyboardEvent) {
      const previous = lastKeyEvent;
      lastKeyEvent = event;
      if (event.key !== "Enter" && event.key !== " ") return;
      const isRepeat =
        previous?.key === event.key &&
        (event.repeat || event.timeStamp - previous.timeStamp < KEY_REPEAT_INTERVAL_MS);
      filterActivation(event, isRepeat);
    }

    const controller = new AbortController();
    const options = { capture: true, signal: controller.signal };
    addEventListener("click", handleClick, options);
    addEventListener("keydown", handleKeyDown, options);
    addEventListener("input", () => (lastKeyEvent = null), options);
    return () => controller.abort();
  }, []);
}
