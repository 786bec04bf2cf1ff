import { checkSkies, withEngine } from "./common.mjs";

const bakes = { faces: "", exr: "--layout equirect --format exr", hdr: "--layout equirect --format hdr" };
await withEngine("threejs", (page) => checkSkies(page, "threejs", bakes, (world) => world));
