"""Renders skybake's panorama as a Cycles world. scripts/check-consumers runs this in Blender."""
import json
import math
import os
import subprocess
import sys

import bpy
from mathutils import Vector

SIDE = 31
FOV_DEG = 12
failures = []


def check(what, value, limit, unit):
    passes = value <= limit
    print(f"{'ok  ' if passes else 'FAIL'} {what}: {value:.2f}{unit} (at most {limit}{unit})", file=sys.stderr)
    if not passes:
        failures.append(what)


def load_sky(preset):
    """Returns the manifest."""
    folder = os.path.abspath(f"out/blender-{preset}")
    flags = ["--target", "blender", "--size", "128", "--json", "--quiet"]
    manifest = json.loads(subprocess.check_output(["skybake", "bake", f"{preset}.json", "-o", folder, *flags]))
    environment.image = bpy.data.images.load(f"{folder}/sky.exr")
    return manifest


def look(direction):
    """Returns rows of colours."""
    scene.camera.rotation_euler = Vector(direction).to_track_quat("-Z", "Y").to_euler()
    bpy.ops.render.render(write_still=True)
    samples = bpy.data.images.load(scene.render.filepath).pixels[:]
    return [[samples[4 * (y * SIDE + x):][:3] for x in range(SIDE)] for y in range(SIDE)]


scene = bpy.context.scene
for name in "Cube", "Light":
    bpy.data.objects.remove(bpy.data.objects[name])
scene.camera.location = (0, 0, 0)
scene.camera.data.angle = math.radians(FOV_DEG)
scene.render.engine = "CYCLES"
scene.cycles.samples = 4
scene.cycles.use_denoising = False
scene.world.cycles.sampling_method = "NONE"
scene.render.resolution_x = scene.render.resolution_y = SIDE
scene.render.image_settings.file_format = "OPEN_EXR"
scene.render.filepath = os.path.abspath("out/blender-view.exr")
tree = scene.world.node_tree
environment = tree.nodes.new("ShaderNodeTexEnvironment")
tree.links.new(environment.outputs["Color"], tree.nodes["Background"].inputs["Color"])

load_sky("direction")
errors = []
for probe in (0.3, 1, 0.2), (1, -0.4, -0.5), (-1, -0.3, 0.8):
    x, y, z = (-math.cos(math.pi * each) for each in look(probe)[SIDE // 2][SIDE // 2])
    errors.append(math.degrees(Vector(probe).angle((x, -z, y))))
check("directions", max(errors), 0.5, "°")

sun = load_sky("sun")["sun"]
bpy.ops.object.light_add(type="SUN", rotation=[math.radians(each) for each in sun["engine"]["rotation_deg"]])
lamp = bpy.context.object
lamp.data.energy = sun["engine"]["strength"]
rows = look(lamp.rotation_euler.to_matrix() @ Vector((0, 0, 1)))
centre = sum((Vector((x - SIDE // 2, y - SIDE // 2, 1)) * color[1]
              for y, row in enumerate(rows) for x, color in enumerate(row)), Vector())
check("the sun from where the manifest's lamp stands", centre.xy.length / centre.z / SIDE * FOV_DEG, 0.1, "°")

tree.nodes["Background"].inputs["Strength"].default_value = 0
bpy.ops.mesh.primitive_plane_add(size=99, location=(0, 0, -1))
lit = look((0, 1, -1))[SIDE // 2][SIDE // 2][1] / 0.8  # The albedo without a material.
check("a card under that lamp", 100 * abs(lit / (sun["intensity"] * sun["direction"][1] / math.pi) - 1), 3, "%")

if failures:
    raise AssertionError(failures)
