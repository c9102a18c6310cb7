import { pathOfCode, tidyCode } from "../../lib/code.js";
import { h, setText } from "../../lib/dom.js";
import { navigate } from "../../shell/router.js";
import { home as text } from "../../text/home.js";

/**
 * Loosely, so that a slip in a player code is explained by the view that knows them.
 * @param {string} typed
 */
const resemblesPlayerCode = (typed) =>
  typed.includes("restore#") || (/^[a-z\d]{36,54}$/.test(tidyCode(typed)) && !typed.includes("/"));

/** The fields of a form that opens a match or a group, or takes in a player, by a code or a link. */
export function codeForm() {
  const problem = h("p", { class: "home-problem", id: "code-problem", role: "alert" });
  const input = h("input", {
    "aria-label": text.codeField,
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
  const submit = (event) => {
    const path = pathOfCode(input.value);
    if (path) navigate(path);
    else if (resemblesPlayerCode(input.value)) restore();
    else {
      event.preventDefault();
      setText(problem, text.badCode);
    }
  };
  const restore = () =>
    import("../players/restore.js").then(
      ({ restoreFrom }) => restoreFrom(input.value),
      () => navigate("restore"),
    );
  return { fields: [input, problem], submit };
}
