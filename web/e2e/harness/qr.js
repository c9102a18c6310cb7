import jsQR from "jsqr";

/** The text of the QR code in an image or a canvas, when it is drawn `size` pixels wide. */
export async function scan(picture, size) {
  const pixels = await picture.evaluate(async (source, size) => {
    await source.decode?.();
    const context = new OffscreenCanvas(size, size).getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(source, 0, 0, size, size);
    return context.getImageData(0, 0, size, size).data.join();
  }, size);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), size, size)?.data;
}
