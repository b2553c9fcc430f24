/**
 * A picture as an <img>, or null if the browser cannot read it. This reads the header but decodes no pixels.
 * @param {Blob} blob
 * @returns {Promise<HTMLImageElement | null>}
 */
export function loadImage(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  return new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
  }).finally(() => URL.revokeObjectURL(image.src));
}
