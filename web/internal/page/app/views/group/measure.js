const canvas = document.createElement("canvas").getContext("2d");
const samplePx = 100;

/**
 * A name's width in ems, in the weight that names have on the wall.
 * @param {string} name
 */
export function emsOf(name) {
  if (!canvas) return name.length;
  if (!canvas.font.includes(`${samplePx}px`))
    canvas.font = `600 ${samplePx}px ${getComputedStyle(document.body).fontFamily}`;
  return canvas.measureText(name).width / samplePx;
}
