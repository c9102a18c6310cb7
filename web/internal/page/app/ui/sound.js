// Quiet sounds, made on the spot.

import { device } from "../lib/storage.js";

/** Pitches in hertz, played one after another, and how long each rings. */
const sounds = {
  move: { notes: [330], ring: 0.09 },
  refuse: { notes: [165, 147], ring: 0.1 },
  start: { notes: [392, 523], ring: 0.3 },
  notice: { notes: [587], ring: 0.3 },
  hurry: { notes: [784, 784], ring: 0.08 },
  tick: { notes: [660], ring: 0.03 },
  urgentTick: { notes: [990], ring: 0.05 },
  win: { notes: [392, 494, 587, 784], ring: 0.45 },
  end: { notes: [440, 349], ring: 0.45 },
};

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => device.get("muted") === true;

/** @param {boolean} muted */
export const setMuted = (muted) => device.set("muted", muted);

/** Browsers let sound begin only from a tap or a key. */
function unlock() {
  if (isMuted() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
addEventListener("click", unlock, true);
if (navigator.userActivation?.hasBeenActive) setTimeout(unlock);

/** @param {keyof typeof sounds} name */
export function play(name) {
  if (isMuted() || audio?.state !== "running") return;
  const { notes, ring } = sounds[name];
  for (const [index, frequency] of notes.entries()) {
    const at = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.14, at + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, at + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + ring);
  }
}
