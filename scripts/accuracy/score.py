#!/usr/bin/env python3
"""Prints the tables of docs/accuracy.md, from what build/skybake writes. Needs ffmpeg.

Usage: scripts/accuracy/score.py [DATA]

DATA is a folder that holds kider/kider_2013-05-27.csv and ephemeris/positions.csv. Without it, only
the traced tables are scored.
"""

import array
import csv
import json
import math
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1440, 720
XYZ_FROM_RGB = (0.4124564, 0.3575761, 0.1804375), (0.2126729, 0.7151522, 0.0721750), (0.0193339, 0.1191920, 0.9503041)
# Chosen to suit that day's measurements, so its score is a fit and not a prediction.
KIDER_AIR = {
    "aerosol_optical_depth": 0.0645,
    "angstrom_exponent": 0.8,
    "aerosol_albedo": 0.8,
    "aerosol_g": 0.7,
    "ozone_du": 300,
    "ground_albedo": 0.09,
}


def read_rows(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def run_skybake(preset: dict, *arguments: str) -> tuple[dict, array.array]:
    """The manifest, and the picture as planes of green, blue and red."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sky.json").write_text(json.dumps(preset), encoding="utf-8")
        commands = (
            [ROOT / "build/skybake", "bake", "sky.json", "-o", "sky.exr", "--json", "-q", *arguments],
            ["ffmpeg", "-v", "error", "-i", "sky.exr", "-f", "rawvideo", "-pix_fmt", "gbrpf32le", "-"],
        )
        manifest, samples = (subprocess.run(c, cwd=folder, check=True, stdout=subprocess.PIPE).stdout for c in commands)
    return json.loads(manifest), array.array("f", samples)


def xyz_toward(planes: array.array, azimuth_deg: float, elevation_deg: float) -> list[float]:
    x = ((azimuth_deg - 90) / 360 + 0.5) * WIDTH - 0.5  # The panorama's centre is east.
    y = min(max((0.5 - elevation_deg / 180) * HEIGHT - 0.5, 0), HEIGHT - 1.001)
    taps = [
        (row * WIDTH + column % WIDTH, (1 - abs(x - column)) * (1 - abs(y - row)))
        for row in (math.floor(y), math.floor(y) + 1)
        for column in (math.floor(x), math.floor(x) + 1)
    ]
    rgb = [sum(planes[plane * WIDTH * HEIGHT + at] * weight for at, weight in taps) for plane in (2, 0, 1)]
    return [sum(a * b for a, b in zip(row, rgb)) for row in XYZ_FROM_RGB]


def chromaticity(xyz: list[float]) -> tuple[float, float]:
    scale = xyz[0] + 15 * xyz[1] + 3 * xyz[2]
    return 4 * xyz[0] / scale, 9 * xyz[1] / scale


def rms(values: list[float]) -> float:
    return math.sqrt(sum(value * value for value in values) / len(values))


def score_skies(name: str, rows: list[dict], airglow: float = 1) -> None:
    skies = defaultdict(list)
    for row in rows:
        air = {key: float(row.get(key, value)) for key, value in KIDER_AIR.items()}
        preset = {
            "sun": {key: float(row.get(f"sun_{key}", 0)) for key in ("azimuth_deg", "elevation_deg")},
            "camera": {"position_m": [0, float(row.get("altitude_m", 2)), 0]},
            "layers": [{"type": "atmosphere", "airglow": airglow} | air],
        }
        skies[json.dumps(preset)].append(row)
    errors, distances = [], []
    for preset, views in skies.items():
        _, planes = run_skybake(json.loads(preset), "--units", "nits", "--size", f"{WIDTH}x{HEIGHT}")
        for view in views:
            azimuth_deg = float(view.get("view_azimuth_deg") or view["relative_azimuth_deg"])
            ours = xyz_toward(planes, azimuth_deg, float(view["view_elevation_deg"]))
            true = [float(view[key]) for key in "XYZ"]
            errors.append(ours[1] / true[1] - 1)
            distances.append(math.dist(chromaticity(ours), chromaticity(true)))
    noise = f"{rms([float(row['relative_error']) for row in rows]):.1%}" if "relative_error" in rows[0] else ""
    print(f"| {name} | {len(rows)} | {rms(errors):.1%} | {sum(distances) / len(rows):.4f} | {noise} |", flush=True)


def score_positions(body: str, rows: list[dict]) -> None:
    misses_deg = []
    for row in rows:
        place = {key: float(row[key]) for key in ("latitude_deg", "longitude_deg")}
        manifest, _ = run_skybake({"sun": {"utc": row["utc"]} | place, "layers": [{"type": "moon"}]}, "--size", "4")
        azimuth, elevation = (math.radians(float(row[key])) for key in ("azimuth_deg", "elevation_deg"))
        true = math.sin(azimuth) * math.cos(elevation), math.sin(elevation), -math.cos(azimuth) * math.cos(elevation)
        misses_deg.append(math.degrees(math.dist(true, manifest[body]["direction"])))
    print(f"| {body} | {len(rows)} | {max(misses_deg):.4f}° |")


def main() -> None:
    print("| against | rows | luminance, RMS | mean distance in u′v′ | the reference's own noise |")
    print("| --- | --- | --- | --- | --- |")
    for table in "traced_sky", "traced_extremes":
        rows = read_rows(ROOT / f"tests/light/data/{table}.csv")
        for name, low, high in ("sun up", 0, 90), ("twilight", -12, 0), ("deeper, with `airglow` 0", -90, -12):
            if chosen := [row for row in rows if low < float(row["sun_elevation_deg"]) <= high]:
                score_skies(f"`{table}.csv`, {name}", chosen, airglow=int(low >= -12))
    if len(sys.argv) < 2:
        return
    data = Path(sys.argv[1])
    score_skies("the measured sky", read_rows(data / "kider/kider_2013-05-27.csv"))
    print("\n| body | rows | largest error |\n| --- | --- | --- |")
    rows = read_rows(data / "ephemeris/positions.csv")
    for body in "sun", "moon":
        score_positions(body, [row for row in rows if row["body"] == body and row["refracted"] == "0"])


if __name__ == "__main__":
    main()
