// A place to drop or choose files, and the list of those chosen.

import { fill, h, icon, iconButton } from "../dom.js";
import { size } from "../words.js";

export class FileList {
  files = [];
  #list = h("ul.files");

  constructor({ label, symbol, hint, onchange }) {
    this.symbol = symbol;
    this.onchange = onchange;
    const input = h("input.unseen", { type: "file", multiple: true, "aria-label": label });
    input.onchange = () => {
      this.add([...input.files]);
      input.value = "";
    };
    this.element = h(
      "div",
      h(
        "label.dropzone",
        input,
        icon("upload"),
        h("span", "Drop here, or ", h("u", "choose")),
        h("small", hint),
      ),
      this.#list,
    );
  }

  add(files) {
    const replaced = (old) =>
      files.some((file) => file.name === old.name && file.size === old.size);
    if (files.length) this.#set([...this.files.filter((file) => !replaced(file)), ...files]);
  }

  #set(files) {
    this.files = files;
    const remove = (file) => this.#set(files.filter((other) => other !== file));
    fill(
      this.#list,
      files.map((file) =>
        h(
          "li",
          icon(this.symbol),
          h("span.name", file.name),
          h("span.muted", size(file.size)),
          iconButton("close", `Remove ${file.name}`, () => remove(file)),
        ),
      ),
    );
    this.onchange();
  }
}
