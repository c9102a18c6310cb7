import { group as words } from "../../text/group.js";
import { action } from "../learn/desk.js";

const toggle = () =>
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    () => {},
  );

export const fullScreenButton = () =>
  document.fullscreenEnabled && action("expand", words.wall.fullScreen, toggle, "small");
