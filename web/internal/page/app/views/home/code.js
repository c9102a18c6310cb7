import { pathOfCode } from "../../lib/code.js";
import { h, setText } from "../../lib/dom.js";
import { navigate } from "../../shell/router.js";
import { home as text } from "../../text/home.js";

/** Opens a match or a group by its code or its link. */
export function codeForm() {
  const problem = h("p", { class: "home-problem", id: "code-problem", role: "alert" });
  const input = h("input", {
    id: "code",
    placeholder: text.codeHint,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": "code-problem",
    oninput: () => setText(problem, ""),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const path = pathOfCode(input.value);
    if (path) navigate(path);
    else setText(problem, text.badCode);
  };
  const go = h("button", { class: "button" }, text.go);
  return h("form", { class: "home-code", onsubmit }, h("label", { for: "code" }, text.code), input, go, problem);
}
