// Dialogs, and the message that shows for a moment at the foot of the page.

import { Problem } from "../api.js";
import { button, fill, h, iconButton, notice, whileBusy } from "../dom.js";

let toastTimer;

export function toast(...content) {
  const element = document.getElementById("toast");
  element.togglePopover(false); // Showing it anew lifts it above any dialog.
  element.togglePopover(true);
  fill(element, content);
  element.onclick = () => element.togglePopover(false);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), 7000);
}

/** Opens a dialog. Its `signal` aborts when it closes. */
export function openDialog(title, content, look = "") {
  const closing = new AbortController();
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h(
    `dialog${look}`,
    { "aria-label": title },
    h(".dialog-body", h("header", h("h2", title), close), content),
  );
  dialog.signal = closing.signal;
  // Not `onpointerdown`, where a result of false would cancel every press inside the dialog.
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  dialog.onclose = () => {
    closing.abort();
    dialog.remove();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form that calls `submit` with its values, and shows the server's reason if that is refused. */
export function form(content, buttons, submit) {
  const refusal = h("div");
  const element = h("form.stack", content, refusal, h(".actions.end", buttons));
  element.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(element.querySelector("[type=submit]"), async () => {
      try {
        await submit(Object.fromEntries(new FormData(element)));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        fill(refusal, notice("error", error.message));
      }
    });
  };
  return element;
}

/** A form in a dialog, which closes once `submit` has succeeded. */
export function ask(title, content, verb, submit, look = ".primary") {
  const buttons = [
    button("Cancel", () => dialog.close()),
    h(`button.button${look}`, { type: "submit" }, verb),
  ];
  const dialog = openDialog(
    title,
    form(content, buttons, async (values) => {
      await submit(values);
      dialog.close();
    }),
  );
  dialog.querySelector("form :is(input, textarea, select, button)").focus();
}

export const confirmRemoval = (title, consequence, remove) =>
  ask(title, h("p", consequence), "Delete", remove, ".danger");
