// The small print: the rules in force, the audience, and the mute.

import { h, region, setText } from "../../lib/dom.js";
import { game } from "../../text/game.js";
import { match as words } from "../../text/match.js";
import { copy } from "../../ui/copy.js";
import { icon } from "../../ui/icon.js";
import { linkTo } from "../../ui/invite.js";
import { isSuddenDeath, spellOut, summarise } from "../../ui/presets.js";
import { isMuted, setMuted } from "../../ui/sound.js";
import { embedButton } from "../watch/snippet.js";
import { openSide } from "./lobby.js";
import { isDraw } from "./status.js";

/** @import { Match } from "../../net/wire" */

const text = words.facts;

/** @param {Match} match */
const details = (match) => [
  h("summary", {}, summarise(match)),
  h("p", {}, spellOut(match.rules).join(" "), " ", h("a", { href: "rules" }, text.rules)),
  isSuddenDeath(match) && h("p", {}, game.notTraditional),
  match.public && h("p", {}, text.madeUpNames),
  !openSide(match) && embedButton(`m/${match.id}`),
];

/** @param {string} id */
export function createFacts(id) {
  const terms = h("details", { class: "note" });
  const draws = h("p", { class: "note facts-series" });
  const audience = h("span", { class: "note" });
  const onclick = () => {
    setMuted(!isMuted());
    showMute();
  };
  const { mute: label } = words.actions;
  const mute = h("button", { class: "button quiet small", "aria-label": label, title: label, onclick });
  const share = h(
    "button",
    {
      class: "button quiet small",
      onclick: () => copy(linkTo(`m/${id}?watch`)),
    },
    icon("eye"),
    audience,
  );
  const [showTerms, showIcon] = [region(terms), region(mute)];

  function showMute() {
    showIcon(isMuted(), () => icon(isMuted() ? "muted" : "sound"));
    mute.setAttribute("aria-pressed", `${isMuted()}`);
  }

  /** @type {(match: Match, watchers: number) => void} */
  function show(match, watchers) {
    showTerms([id, openSide(match)], () => details(match));
    const drawn = match.score ? match.score.draws + (isDraw(match.result) ? 1 : 0) : 0;
    setText(draws, drawn ? text.draws(drawn) : "");
    setText(audience, `${watchers}`);
    audience.hidden = watchers === 0;
    share.title = watchers ? `${text.watching(watchers)}. ${text.copyWatch}` : text.copyWatch;
    share.setAttribute("aria-label", share.title);
    showMute();
  }

  return { el: h("div", { class: "facts" }, draws, terms, share, mute), show };
}
