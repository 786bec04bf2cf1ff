// ktx-parse reads the container and the zstd program unpacks it, so no code of ours takes part.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as ktx from "ktx-parse";
import { DataUtils } from "three";
import { bake, check, degreesBetween, directionShown, linearFromCode } from "./common.mjs";

const depths = [
  [8, ktx.VK_FORMAT_R8G8B8A8_SRGB, ktx.KHR_DF_TRANSFER_SRGB, (data, i) => linearFromCode(data[i])],
  [16, ktx.VK_FORMAT_R16G16B16A16_SFLOAT, ktx.KHR_DF_TRANSFER_LINEAR, (data, i) => DataUtils.fromHalfFloat(data.readUInt16LE(2 * i))],
  [32, ktx.VK_FORMAT_R32G32B32A32_SFLOAT, ktx.KHR_DF_TRANSFER_LINEAR, (data, i) => data.readFloatLE(4 * i)],
];
// Vulkan's face selection, for a shader that samples with (x, y, -z).
const worldDirection = (face, s, t) =>
  [[1, -t, s], [-1, -t, -s], [s, 1, -t], [s, -1, t], [s, -t, -1], [-s, -t, 1]][face];

for (const [depth, format, transfer, sample] of depths) {
  bake("direction.json", `${depth}.ktx2`, `--size 32 --depth ${depth}`);
  const file = ktx.read(new Uint8Array(readFileSync(`out/${depth}.ktx2`)));
  const [descriptor] = file.dataFormatDescriptor;
  assert.deepEqual(
    [file.vkFormat, file.faceCount, file.levels.length, file.supercompressionScheme, descriptor.transferFunction],
    [format, 6, 6, ktx.KHR_SUPERCOMPRESSION_ZSTD, transfer]);
  assert.deepEqual(descriptor.samples.map((each) => [each.bitOffset, each.bitLength + 1]),
    [0, 1, 2, 3].map((i) => [i * depth, depth]));
  assert.match(file.keyValue.KTXwriter, /^skybake /);

  let worst = 0;
  file.levels.forEach((level, index) => {
    const side = 32 >> index;
    const data = execFileSync("zstd", ["-d"], { input: level.levelData });
    assert.deepEqual([data.length, level.uncompressedByteLength], Array(2).fill(3 * side * side * depth));
    for (let i = 0; i < 6 * side * side; ++i) {
      const [s, t] = [i % side, Math.floor(i / side) % side].map((texel) => (2 * texel + 1) / side - 1);
      const shown = directionShown([0, 1, 2].map((c) => sample(data, 4 * i + c)));
      const error = degreesBetween(shown, worldDirection(Math.floor(i / side / side), s, t));
      worst = Math.max(worst, error / Math.max(90 / side, 5));
    }
  });
  check(`${depth} bits, directions on all levels`, worst, 0.5, " of a texel or of 5°");
}
