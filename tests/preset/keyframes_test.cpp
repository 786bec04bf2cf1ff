#include <fmt/format.h>

#include "support/random.hpp"
#include "tests/preset/refusal.hpp"
#include "tests/support/angles.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace skybake::test {
namespace {

const std::string keyed_base =
    R"({ "layers": [{ "type": "gradient" }, { "type": "cloud_plane", "name": "clouds" }] })";

Preset keyed(const std::string& path, const std::string& keys, const std::string& ease = "",
             const std::string& loop_s = "null") {
  return parse_preset(keyed_base, {fmt::format(R"({}={{"keys": {}{}}})", path, keys,
                                               ease.empty() ? "" : R"(, "ease": ")" + ease + '"'),
                                   "loop_s=" + loop_s});
}

dvec3 heading(const Preset& preset, double time_s) { return -preset.at(time_s).camera.to_world[2]; }

Rate wind(const Preset& preset, double time_s) {
  return field_of<Rate>(*preset.at(time_s).layers[1], "wind_mps");
}

TEST_CASE("each ease follows its formula, and holds beyond the keys") {
  const auto value = [](const char* ease, double time_s) {
    return keyed("display.exposure_ev", "[[2, 0], [6, 8]]", ease).at(time_s).display.exposure_ev;
  };
  CHECK(value("", 3) == Approx(2));
  CHECK(value("spline", 3) == Approx(2));
  CHECK(value("smooth", 3) == Approx(8 * glm::smoothstep(0.0, 1.0, 0.25)));
  CHECK(value("step", 5.99) == 0);
  CHECK(value("step", 6) == 8);
  CHECK(value("smooth", -1) == 0);
  CHECK(value("linear", 1e9) == 8);
  CHECK(is_near(heading(keyed("camera.yaw_deg", "[[0, 0], [8, 360]]", "smooth", "8"), 2),
                direction_at(360 * glm::smoothstep(0.0, 1.0, 0.25), 0)));
}

TEST_CASE("colours blend in linear light, alone and inside lists") {
  const std::string fade = R"([[0, "#000000"], [2, "#ffffff"]])";
  CHECK(is_near(field_of<Color>(*keyed("layers.0.zenith", fade).at(1).layers[0], "zenith"),
                Color(0.5)));
  const Preset item =
      parse_preset(keyed_base, {R"(layers.0.stops=[[50, {"keys": )" + fade +
                                R"(}], [{"keys": [[0, 0], [2, 20]]}, [1, 0, 0]]])"});
  const Preset whole =
      keyed("layers.0.stops",
            "[[0, [[50, [0,0,0]], [0, [1,0,0]]]], [2, [[50, [1,1,1]], [20, [1,0,0]]]]]");
  for (const Preset& preset : {item, whole}) {
    const auto stops = field_of<std::vector<ColorStop>>(*preset.at(1).layers[0], "stops");
    CHECK((stops[0].elevation_deg == 10 && stops[0].color == Color(1, 0, 0)));
    CHECK((stops[1].elevation_deg == 50 && is_near(stops[1].color, Color(0.5))));
  }
}

TEST_CASE("quaternions take the short arc, and directions a great circle, at a steady speed") {
  // The second key is a right turn of 90 degrees, negated.
  const Preset turn = keyed("camera.rotation", "[[0, [0,0,0,1]], [9, [0,1,0,-1]]]");
  const Preset rise = keyed("sun.direction", "[[0, [5,0,0]], [9, [0,0.1,0]]]");
  for (const double time_s : {1.0, 4.5, 7.0}) {
    CHECK(is_near(heading(turn, time_s), direction_at(10 * time_s, 0)));
    CHECK(is_near(rise.at(time_s).scene.sun_direction, direction_at(90, 10 * time_s)));
  }
}

TEST_CASE("a camera passes through its keys with no kink and no overshoot, round a loop too") {
  Random random(7);
  for (int trial = 0; trial < 20; ++trial) {
    const std::vector<double> times_s{0, random.uniform(1, 4), random.uniform(5, 9), 10};
    std::vector<dvec3> points;
    std::string positions;
    std::string rotations;
    for (std::size_t i = 0; i < times_s.size(); ++i) {
      const dvec3 point =
          i == 3 ? points[0]
                 : dvec3(random.uniform(-3, 3), random.uniform(0, 3), random.uniform(-3, 3));
      points.push_back(point);
      const std::string start = fmt::format("{}[{}, [{}, {}, {}", i == 0 ? "[" : ",", times_s[i],
                                            point.x, point.y, point.z);
      positions += start + "]]";
      rotations += start + ", 1]]";
    }
    const Preset path = keyed("camera.position_m", positions + "]", "", "10");
    const Preset turn = keyed("camera.rotation", rotations + "]", "", "10");
    const auto position = [&](double time_s) { return path.at(time_s).scene.camera_m; };
    const double step_s = 1e-6;
    for (std::size_t i = 0; i < 3; ++i) {
      const double key_s = times_s[i];
      CHECK(is_near(position(key_s), points[i]));
      CHECK(is_near(heading(turn, key_s), -rotation_from_quaternion({points[i], 1})[2]));
      CHECK(is_near(position(key_s - step_s) + position(key_s + step_s), 2.0 * points[i],
                    1e-3 * step_s));
      CHECK(is_near(heading(turn, key_s - step_s) + heading(turn, key_s + step_s),
                    2.0 * heading(turn, key_s), 1e-3 * step_s));
      const dvec3 between = position(random.uniform(key_s, times_s[i + 1]));
      CHECK(is_near(between, glm::clamp(between, glm::min(points[i], points[i + 1]),
                                        glm::max(points[i], points[i + 1]))));
    }
  }
}

TEST_CASE("a keyed wind is integrated") {
  const Preset rising = keyed("layers.clouds.wind_mps", "[[0, 0], [10, 20]]");
  CHECK(wind(rising, 5).travel.x == Approx(25));
  CHECK(wind(rising, 12).travel.x == Approx(140));
  CHECK(wind(keyed("layers.clouds.wind_mps", "[[2, 4], [6, 8]]", "step"), 7).integral ==
        Approx(32));
  CHECK(wind(keyed("layers.clouds.wind_mps", "[[2, 4], [6, 8]]", "smooth"), -1).integral ==
        Approx(-4));

  // Veering steadily from north, the clouds go round a circle.
  const Preset veering =
      parse_preset(keyed_base, {"layers.clouds.wind_mps=10",
                                R"(layers.clouds.wind_toward_deg={"keys": [[0, 0], [36, 360]]})"});
  const double radius_m = 360 / (2 * pi);
  CHECK(is_near({wind(veering, 9).travel, 0}, {radius_m, -radius_m, 0}, 1e-6));
  CHECK(is_near({wind(veering, 37).travel, 0}, {0, -10, 0}, 1e-6));

  const Preset steady =
      parse_preset(keyed_base, {"layers.clouds.wind_mps=12", "layers.clouds.wind_toward_deg=90"});
  CHECK(wind(steady, 1e9 + 0.03125).travel.x - wind(steady, 1e9).travel.x ==
        Approx(0.375).epsilon(1e-4));
}

TEST_CASE("time_scale runs the sun's clock alone") {
  const auto at = [](const std::string& utc, const std::string& scale, double time_s) {
    return parse_preset(keyed_base, {"sun.utc=" + utc, "sun.latitude_deg=48", "sun.longitude_deg=2",
                                     "sun.time_scale=" + scale})
        .at(time_s)
        .scene;
  };
  const dvec3 at_six = at("2025-06-21T18:00Z", "1", 0).sun_direction;
  CHECK(is_near(at("2025-06-21T12:00Z", "3600", 6).sun_direction, at_six));
  CHECK(is_near(at("2025-06-21T12:00Z", R"({"keys": [[0, 0], [6, 7200]]})", 6).sun_direction,
                at_six));
  CHECK(at("2025-06-21T12:00Z", "3600", 6).time_s == 6);
}

TEST_CASE("a fractional speed makes no jump at midnight, at a whole turn or after years") {
  const Preset preset = parse_preset(
      keyed_base, {"layers.clouds.spin_dps=1.19", "sun.utc=2025-12-31T00:00Z", "sun.latitude_deg=0",
                   "sun.longitude_deg=0", "sun.time_scale=1.19"});
  for (const double time_s : {360 / 1.19, 86400 / 1.19, 86400.0, 1e8}) {
    const Sky before = preset.at(time_s - 0.5);
    const Sky after = preset.at(time_s + 0.5);
    CAPTURE(time_s);
    CHECK(degrees_between(before.layers[1]->to_world()[0], after.layers[1]->to_world()[0]) ==
          Approx(1.19));
    // The sun circles the pole once a day, up to 23.4 degrees from the equator.
    CHECK(degrees_between(before.scene.sun_direction, after.scene.sun_direction) ==
          Approx(0.96 * 1.19 / 240).epsilon(0.05));
  }
}

TEST_CASE("bad keys, and what cannot loop, are refused with what would work") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{R"(seed={"keys": [[0, 1]]})"}, "cannot be animated"},
      {{R"(layers.clouds.tile_m={"keys": [[0, 1]]})"}, "cannot be animated"},
      {{R"(layers.clouds.enabled={"keys": [[0, true]]})"}, "Key opacity"},
      {{R"(sun.elevation_deg={"keys": []})"}, "[[seconds, value], ...]"},
      {{R"(sun.elevation_deg={"keys": [[1, 0], [1, 5]]})"}, "keys[1]: 1 s does not come after 1 s"},
      {{R"(sun.elevation_deg={"keys": [[0, 0], [1, 95]]})"}, "keys[1][1]: 95 is out of range"},
      {{R"(sun.elevation_deg={"keys": [[0, 0]], "ease": "smoth"})"}, R"(Did you mean "smooth")"},
      {{R"(sun.direction={"keys": [[0, [1,0,0]], [1, [-2,0,0]]]})"}, "opposite"},
      {{R"(camera.position_m={"keys": [[0, [0,2,0]], [4, [0,9e4,0]]]})"}, "altitude_m: at 4 s, "},
      {{"loop_s=10", R"(sun.elevation_deg={"keys": [[0, 5], [8, 40]]})"}, "Use the key [10, 5]"},
      {{"loop_s=10", R"(camera.yaw_deg={"keys": [[0, 5], [10, 350]]})"}, "Use the key [10, 365]"},
      {{"loop_s=10", R"(camera.yaw_deg={"keys": [[0, 5], [10, 365]]})"}, "accepted"},
      {{"loop_s=10", "layers.clouds.spin_dps=70"}, "Use spin_dps 72"},
      {{"loop_s=10", "layers.clouds.spin_dps=72"}, "accepted"},
      {{"loop_s=7", "sun.spin_dps=-1.19"}, "Use spin_dps -51.42857143 or 0, or loop_s 302.5210084"},
      {{"loop_s=7", "sun.spin_dps=-51.42857143"}, "accepted"},
      {{"loop_s=302.5210084", "sun.spin_dps=-1.19"}, "accepted"},
      {{"loop_s=10", R"(sun.spin_dps={"keys": [[0, 0], [5, 60], [10, 0]]})"}, "values by 1.2."},
      {{"loop_s=10", R"(sun={"utc": "2025-06-21T12:00Z", "latitude_deg": 0, "longitude_deg": 0})"},
       "Use time_scale 0"},
      {{"loop_s=10",
        R"(sun={"utc": "2025-06-21T12:00Z", "latitude_deg": 0, "longitude_deg": 0, "time_scale": 0})"},
       "accepted"},
  };
  for (const auto& [sets, cause] : cases) CHECK_THAT(refusal(keyed_base, sets), mentions(cause));
}

TEST_CASE("a loop gives the same instant in every round") {
  const Preset loop = keyed("camera.yaw_deg", "[[0, 0], [8, 360]]", "", "8");
  for (const double time_s : {-6.0, 10.0, 8e9 + 2}) {
    CHECK(loop.at(time_s).scene.time_s == 2);
    CHECK(is_near(heading(loop, time_s), {1, 0, 0}));
  }
}

TEST_CASE("a camera track reads the same however it was logged or saved") {
  const Workspace folder;
  const auto load = [&](const std::string& csv, const std::string& set = "camera.track=track.csv") {
    folder.write("track.csv", csv);
    return load_preset(folder.write("sky.json", keyed_base), {"camera.yaw_deg=5", set},
                       {.folder = folder / ""});
  };
  for (const char* csv :
       {"time,x,y,z,qx,qy,qz,qw\n0,0,2,0,0,0,0,1\n2.5,1250.5,4,-6,0,-0.5,0,0.5\n",
        "0 0 2 0  0 0 0 1\n2.5 1250.5 4 -6  0 -0.5 0 0.5",
        "\xef\xbb\xbfsep=;\r\nFlight, 3 May;;\r\n\r\nTime (s);X "
        "(m);Y;Z;QX;QY;QZ;QW;;\r\n0;0;2;0;0;0;0;1;;\r\n;;;\r\n2,5;1.250,5;4;\xe2\x88\x92"
        "6;0;-0,5;0;0,5;;\r\n",
        "\"t\",\"note\",pos.x,pos.y,pos.z,w,x,y,z\n2.5,\"a, "
        "\"\"b\"\"\nc\",\"1,250.5\",4,-6,0.5,0,-0.5,0\n0,,0,2,0,1,0,0,0\n",
        "# a log\ntimestamp_ns\tx_cm\ty_cm\tz_cm\tyaw "
        "(rad)"
        "\n1700000000000000000\t0\t200\t0\t0\n1700000000000000000\t0\t200\t0\t0\n170000000250000000"
        "0\t125050\t400\t-600\t1.5707963268\n",
        "time, x, y, z, yaw\n14:00:00, 0, 2, 0, 0\n14:00:02.5, 1250.5, 4, -6, 90\n"}) {
    INFO(csv);
    const Preset preset = load(csv);
    CHECK(is_near(preset.at(1.25).scene.camera_m, {625.25, 3, -3}, 1e-3));
    CHECK(is_near(heading(preset, 1.25), direction_at(45, 0), 1e-6));
    CHECK(preset.input_files().back() == folder / "track.csv");
  }
  CHECK(is_near(heading(load("time,yaw\n0,350\n2,10\n"), 1), {0, 0, -1}));
  CHECK(is_near(heading(load("time,seconds_elapsed,qz,qy,qx,qw\n17e17,0,-1,-1,1,1\n",
                             R"(camera.device_rotation={"csv": "track.csv"})"),
                        0),
                {1, 0, 0}));
  CHECK(load("a,b,c\n0,9,0\n1,9,2000\n",
             R"(display.exposure_ev={"csv": "track.csv", "columns": ["c", 1], "time_unit": "ms"})")
            .at(1)
            .display.exposure_ev == 0.5);

  for (const auto& [csv, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "no rows of numbers"},
           {"time,a,b\n0,1,2\n", "no column of a camera"},
           {"time,qx,qy,qz\n0,0,0,0\n", "needs the columns time, qx, qy, qz, qw"},
           {"time,x,y,z\n0,0,2,0\n1,0,n/a,0\n",
            R"(track.csv:3: column "y": "n/a" is not a number)"},
           {"time,x,y,z\nnan,n/a,n/a,0\n1,0,2,0\n", R"(track.csv:2: column "time")"},
           {"time,x,y,z\n0,0,2,0\n1,0,2", R"(track.csv:3: column "z": "" is empty)"},
           {"time,x,y,z\n#DIV/0!,0,2,0\n1,0,2,0\n", "is not a number"},
           {"n/a,n/a,n/a,0\n1,0,2,0\n", "track.csv:1: column 1"},
           {"time;x;y;z\n0;1.250;2;0\n", "decimals or thousands"},
           {"time;x;y;z\n0;1,5;2.5;0\n", "another decimal mark"},
           {"time,x,y,z\n0,0,2,0\n0,1,2,0\n", "track.csv:3: 0 s does not come after 0 s"},
           {"time,qx,qy,qz,qw\n0,0,0,0,0\n", "track.csv:2: has zero length"},
           {"timestamp,x,y,z\n1700000000000,0,2,0\n1700000000020,1,2,0\n", "time_unit"}}) {
    CHECK_THAT(refusal_of([&, text = csv] { load(text); }), mentions(cause));
  }
}

}  // namespace
}  // namespace skybake::test
