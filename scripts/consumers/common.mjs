// What the checks in scripts/check-consumers share.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import puppeteer from "puppeteer-core";

/** Bakes to out/NAME and returns the manifest. */
export function bake(preset, name, flags) {
  const words = ["bake", preset, "-o", `out/${name}`, "--json", "--quiet", ...flags.split(" ")];
  return JSON.parse(execFileSync("skybake", words));
}

export function check(what, value, limit, unit = "") {
  const passes = value <= limit;
  console.log(`${passes ? "ok  " : "FAIL"} ${what}: ${value.toFixed(2)}${unit} (at most ${limit}${unit})`);
  if (!passes) process.exitCode = 1;
}

export function degreesBetween(a, b) {
  const cosine = a.reduce((sum, each, i) => sum + each * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);
  return Math.acos(Math.min(cosine, 1)) * 180 / Math.PI;
}

export function directionAt(azimuthDeg, elevationDeg) {
  const [azimuth, elevation] = [azimuthDeg, elevationDeg].map((angle) => angle * Math.PI / 180);
  return [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), -Math.cos(azimuth) * Math.cos(elevation)];
}

/** Off-centre on all six faces, so that a face that is turned or mirrored shows. */
export const probes = [[20, 10], [115, -25], [160, 30], [250, -12], [70, 65], [200, -60]]
  .map((angles) => directionAt(...angles));

export const linearFromCode = (code) => code <= 10 ? code / 255 / 12.92 : ((code / 255 + 0.055) / 1.055) ** 2.4;

/** The direction that a linear colour of direction.json stands for. */
export const directionShown = (color) => color.slice(0, 3).map((each) => -Math.cos(Math.PI * each));

/** Of square views, as RGBA bytes. */
export function centreCodes(pixels) {
  const side = Math.sqrt(pixels.length / 4);
  const at = 4 * Math.floor(side / 2) * (side + 1);
  return pixels.slice(at, at + 3);
}

export function degreesOffCentre(pixels, fovDeg) {
  const side = Math.sqrt(pixels.length / 4);
  let [x, y, total] = [0, 0, 0];
  for (let i = 0; i < side * side; ++i) {
    const weight = pixels[4 * i + 1];
    x += weight * (i % side + 0.5 - side / 2);
    y += weight * (Math.floor(i / side) + 0.5 - side / 2);
    total += weight;
  }
  return Math.hypot(x, y) / total / side * fovDeg;
}

export async function withPage(use) {
  const browser = await puppeteer.launch({
    executablePath: "/usr/bin/chromium",
    pipe: true,
    // Chromium will not start its sandbox as root.
    args: ["--enable-unsafe-swiftshader", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
  });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => check(`errors in the page (${error.message})`, 1, 0));
    await use(page);
  } finally {
    await browser.close();
  }
}

/** Opens NAME.html from a server on this machine's loopback, since engines load by fetch. */
export async function withEngine(name, use) {
  const types = { js: "text/javascript", html: "text/html" };
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    readFile(`.${path}`).then(
      (content) => response.writeHead(200, { "content-type": types[path.split(".").pop()] ?? "application/octet-stream" }).end(content),
      () => response.writeHead(404).end());
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  try {
    await withPage(async (page) => {
      await page.goto(`http://127.0.0.1:${server.address().port}/${name}.html`);
      await use(page);
    });
  } finally {
    server.close();
  }
}

/**
 * The page defines loadSky(kind, folder), look(direction, fovDeg) and lightCard(sun).
 * `bakes` maps each kind to its flags.
 */
export async function checkSkies(page, target, bakes, toEngine) {
  const look = (direction) => page.evaluate((toward) => window.look(toward, 12), direction);
  let sun;
  for (const [kind, flags] of Object.entries(bakes)) {
    const load = async (preset) => {
      const name = `${target}-${kind}-${preset}`;
      const manifest = bake(`${preset}.json`, name, `--target ${target} --size 256 ${flags}`.trim());
      await page.evaluate((...all) => window.loadSky(...all), kind, `out/${name}/`);
      return manifest;
    };
    await load("direction");
    let worst = 0;
    for (const probe of probes) {
      const color = centreCodes(await look(toEngine(probe))).map(linearFromCode);
      worst = Math.max(worst, degreesBetween(probe, directionShown(color)));
    }
    check(`${kind}, directions`, worst, 2, "°");
    ({ sun } = await load("sun"));
    check(`${kind}, the sun from the manifest's place`, degreesOffCentre(await look(sun.engine.toward_light), 12), 0.4, "°");
  }
  const lit = linearFromCode(centreCodes(await page.evaluate((light) => window.lightCard(light), sun.engine))[1]);
  check("a white card under the manifest's light", 100 * Math.abs(lit / (sun.intensity * sun.direction[1] / Math.PI) - 1), 3, "%");
}
