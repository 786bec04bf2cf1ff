// Works the page of --preview as a user does, opened from disk, and reads what it then shows.
import { pathToFileURL } from "node:url";
import { bake, check, degreesBetween, directionAt, directionShown, linearFromCode, withPage } from "./common.mjs";

bake("direction.json", "a still #1 <b>", "--size 128 --preview --target quake --set camera.yaw_deg=70 --set camera.pitch_deg=20");
bake("direction.json", "turning/##", "--size 32 --preview --frames 4 --fps 4 " +
  ["x", "y", "z"].map((name) => `--set layers.${name}.spin_dps=120`).join(" "));

await withPage(async (page) => {
  let outside = 0;
  page.on("request", (request) => outside += /^(file|data|blob):/.test(request.url()) ? 0 : 1);
  const open = async (path) => {
    await page.goto(pathToFileURL(path).href);
    await page.waitForFunction(() => document.body.innerText.includes("azimuth"));
  };
  /** The direction that shows at a share of the way from the centre to the top. */
  const seen = async (up = 0) => directionShown((await page.evaluate(async (share) => {
    for (let i = 0; i < 3; ++i) await new Promise(requestAnimationFrame);
    const sky = document.querySelector("canvas");
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(sky, -sky.width / 2, -Math.round((1 - share) * sky.height / 2));
    return [...copy.getImageData(0, 0, 1, 1).data];
  }, up)).map(linearFromCode));
  const expect = async (what, azimuthDeg, elevationDeg, up) =>
    check(what, degreesBetween(await seen(up), directionAt(azimuthDeg, elevationDeg)), 2, "°");

  await page.setViewport({ width: 400, height: 300 });
  await open("out/a still #1 <b>/preview.html");
  await expect("opens at the preset's camera", 70, 20);
  await expect("shows its field of view", 70, 50, 1);
  await page.mouse.move(200, 150);
  await page.mouse.down();
  await page.mouse.move(109, 105, { steps: 4 });
  await page.mouse.up();
  await expect("a drag turns", 90, 10);
  await page.mouse.wheel({ deltaY: -693 });
  await expect("the wheel zooms", 90, 25, 1);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await expect("keys turn", 90, 15);

  const session = await page.createCDPSession();
  const hold = async (alpha, beta) => {
    await page.evaluate(() => void (window.moved = new Promise((done) => addEventListener("deviceorientation", done))));
    await session.send("DeviceOrientation.setDeviceOrientationOverride", { alpha, beta, gamma: 0 });
    await page.evaluate(() => window.moved.then(() => 0));
  };
  await hold(10, 90);
  await expect("an upright phone looks level", 90, 0);
  await hold(50, 120);
  await expect("a phone turned left and raised looks there", 50, 30);
  await session.send("DeviceOrientation.clearDeviceOrientationOverride");

  await open("out/turning/preview.html");
  await page.waitForFunction(() => document.body.innerText.includes("frame 3"));
  await page.click("#play");
  await page.focus("#seek");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => document.body.innerText.includes("frame 2"));
  await expect("an animation plays, pauses and seeks", 60, 0);
  check("requests to a network", outside, 0);
});
