// All listening goes through here, so that no handler ever sees an event that a script made up.

type Events = WindowEventMap & DocumentEventMap;

export function on<Type extends keyof Events>(
  target: EventTarget,
  type: Type,
  handler: (event: Events[Type]) => void,
  options?: AddEventListenerOptions,
): void {
  const listener = (event: Event) => {
    if (event.isTrusted) {
      handler(event as Events[Type]);
    }
  };
  target.addEventListener(type, listener, options);
}

/** The browser follows a made-up click on a checkbox or a submit button with a trusted change or submit event. */
export function cancelSyntheticClicks(): void {
  const cancel = (event: Event) => {
    if (!event.isTrusted) {
      event.preventDefault();
    }
  };
  window.addEventListener("click", cancel, { capture: true });
}
