import { checkSkies, withEngine } from "./common.mjs";

const bakes = {
  faces: "",
  hdr: "--layout equirect --format hdr",
  dds: "--format dds",
  argb: "--format dds --depth 8",
  specular: "--ibl",
};
await withEngine("babylon", (page) => checkSkies(page, "babylon", bakes, ([x, y, z]) => [x, y, -z]));
