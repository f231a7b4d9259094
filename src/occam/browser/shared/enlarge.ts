/** Make a button fill the screen with its card. */
export function enlarge(card: HTMLElement, button: HTMLElement, labels: [enlarge: string, shrink: string]): void {
  function fill(on: boolean) {
    if (on === card.matches(".occam-full")) return;
    card.classList.toggle("occam-full", on);
    document.documentElement.classList.toggle("occam-filled", on);
    button.textContent = labels[on ? 1 : 0];
    // A popover lies above whatever the host has drawn, and is all that some phones allow.
    card.popover = on ? "manual" : null;
    if (on) {
      card.showPopover();
      document.documentElement.requestFullscreen?.().then(raise, () => {});
    } else if (document.fullscreenElement) {
      document.exitFullscreen().then(() => card.scrollIntoView({ block: "nearest" }));
    }
    button.focus();
  }

  // The page has just been put above the card.
  function raise() {
    if (!card.popover) return document.exitFullscreen();
    card.hidePopover();
    card.showPopover();
    button.focus();
  }

  button.textContent = labels[0];
  button.addEventListener("click", () => fill(!card.matches(".occam-full")));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || fill(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && fill(false), { capture: true });
}
