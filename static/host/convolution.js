// Gives Python the quick convolution of convolution.wat, as the module `simd_convolution`.
// py/mazefill/vision/readers/network/convolution.py is its one user.

const FLOAT_BYTES = 4;
const MEMORY_PAGE_BYTES = 65536;
/** The WebAssembly writes this many pixels at a time. */
const PIXELS_AT_ONCE = 4;

/**
 * @typedef {{ memory: WebAssembly.Memory, convolveRow: (...values: number[]) => void }} Exports
 * @typedef {{ data: Float32Array, shape: number[] }} Floats a numpy array in C order, where it lies in Python's memory
 */

/**
 * Call this before Python imports mazefill.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {BufferSource} wasm convolution.wat, assembled
 */
export async function addConvolution(pyodide, wasm) {
  const exports = /** @type {Exports} */ ((await WebAssembly.instantiate(wasm)).instance.exports);
  pyodide.registerJsModule("simd_convolution", {
    /** @type {(image: any, weights: any, result: any, ...settings: [number, number, number, number]) => void} */
    convolve(image, weights, result, ...settings) {
      const views = [image, weights, result].map((array) => array.getBuffer("f32"));
      try {
        convolve(exports, views[0], views[1], views[2], ...settings);
      } finally {
        for (const view of views) view.release();
      }
    },
  });
}

/**
 * Fill `result` row by row. The WebAssembly's own memory holds only the weights and the rows in hand, so it stays small
 * and in the processor's cache.
 * @param {Exports} exports
 * @param {Floats} image height × width × channels
 * @param {Floats} weights in the order that convolution.wat describes
 * @param {Floats} result height × width × a multiple of eight channels
 * @param {number} side of a window, in pixels
 * @param {number} stride pixels from one window to the next
 * @param {number} margin blank pixels round the image
 * @param {number} least smaller results are raised to this
 */
function convolve({ memory, convolveRow }, image, weights, result, side, stride, margin, least) {
  const [height, width, channels] = image.shape;
  const [resultHeight, resultWidth, resultChannels] = result.shape;
  const roundedWidth = Math.ceil(resultWidth / PIXELS_AT_ONCE) * PIXELS_AT_ONCE;

  // The memory holds the weights, a row of output, and `side` rows of input with blank margins. These count floats.
  const imageRow = width * channels;
  const resultRow = resultWidth * resultChannels;
  const inputRow = (roundedWidth * stride + side) * channels;
  const output = weights.data.length;
  const input = output + roundedWidth * resultChannels;
  const end = input + side * inputRow;
  const lacking = end * FLOAT_BYTES - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / MEMORY_PAGE_BYTES));
  const floats = new Float32Array(memory.buffer);
  floats.set(weights.data);
  floats.fill(0, input, end);

  for (let y = 0; y < resultHeight; y++) {
    for (let row = 0; row < side; row++) {
      const imageY = y * stride - margin + row;
      const place = input + row * inputRow + margin * channels;
      if (imageY < 0 || imageY >= height) floats.fill(0, place, place + imageRow);
      else floats.set(image.data.subarray(imageY * imageRow, (imageY + 1) * imageRow), place);
    }
    convolveRow(
      input * FLOAT_BYTES,
      inputRow * FLOAT_BYTES,
      side,
      side * channels * FLOAT_BYTES,
      stride * channels * FLOAT_BYTES,
      0,
      output * FLOAT_BYTES,
      resultChannels * FLOAT_BYTES,
      roundedWidth,
      least,
    );
    result.data.set(floats.subarray(output, output + resultRow), y * resultRow);
  }
}
