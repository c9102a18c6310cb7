import { h } from "../lib/dom.js";
import { session } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { common } from "../text/common.js";

const maxNameLength = 24;
let groups = 0;

/**
 * A row of radio buttons that look like keys.
 * @param {string} legend
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function choice(legend, options, chosen, onChange) {
  const name = `choice${++groups}`;
  const keys = options.map(([value, label]) => {
    const input = h("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      onchange: () => onChange(value),
    });
    return h("label", {}, input, h("span", {}, label));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, keys));
}

/**
 * A labelled field for the player's name, to be handed to `rename`.
 * @param {string} [label]
 */
export function nameField(label = common.settings.name) {
  const input = h("input", {
    value: identity.name,
    placeholder: session.welcome?.publicName,
    autocomplete: "off",
    spellcheck: "false",
    // The server counts code points, which maxlength does not.
    oninput: () => {
      const length = [...input.value.normalize().trim()].length;
      input.setCustomValidity(length > maxNameLength ? common.settings.tooLong(maxNameLength) : "");
    },
  });
  return { el: h("label", { class: "field" }, label, input), input };
}
