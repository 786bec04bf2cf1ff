#include "tests/preset/random_preset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "fields/read_track.hpp"
#include "preset/sections.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace skybake::test {
namespace {

using Texts = std::vector<std::string>;

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  bool chance(double share) { return random_.uniform() < share; }

  /// Members for a `share` of the fields, from one of the owner's forms.
  Texts members(const FieldTable& table, std::string_view owner, double share,
                Texts left_out = {}) {
    const Forms& forms = forms_of(owner);
    const std::size_t chosen = random_.next_bits() % std::max<std::size_t>(forms.size(), 1);
    for (std::size_t i = 0; i < forms.size(); ++i) {
      if (i != chosen) left_out.insert(left_out.end(), forms[i].begin(), forms[i].end());
    }
    Texts texts;
    for (const Field& field : table) {
      const bool is_free = field.kind != FieldKind::text && field.kind != FieldKind::paths;
      if (!is_free || std::ranges::find(left_out, field.key) != left_out.end() || !chance(share)) {
        continue;
      }
      texts.push_back(
          fmt::format(R"("{}": {})", field.key,
                      can_be_keyed(field) && chance(0.1) ? track(field) : value(field)));
    }
    return texts;
  }

  /// The ends of the range, the whole of it, and every order of magnitude in it.
  double number(Range range) {
    const double pick = random_.uniform();
    if (pick < 0.3) return pick < 0.15 ? range.min : range.max;
    if (pick < 0.6) return random_.uniform(range.min, range.max);
    const double largest = std::fmax(-range.min, range.max);
    const double size =
        pick < 0.65 ? 0 : largest * std::pow(10, -random_.uniform(0, 2 + std::log10(1 + largest)));
    return std::clamp(range.min < 0 && chance(0.5) ? -size : size, range.min, range.max);
  }

  std::string row(int count, Range range, bool is_whole = false) {
    Texts items(count);
    for (std::string& item : items) {
      item = fmt::format("{}", is_whole ? std::round(number(range)) : number(range));
    }
    return "[" + join(items) + "]";
  }

 private:
  std::string color() { return row(3, chance(0.9) ? field::unit_range : field::color_range); }

  std::string value(const Field& field) {
    switch (field.kind) {
      case FieldKind::flag:
        return chance(0.5) ? "true" : "false";
      case FieldKind::integer:
        return fmt::format("{}", std::round(number(field.range)));
      case FieldKind::color:
        return color();
      case FieldKind::vector:
        return row(3, field.range);
      case FieldKind::counts:
        return row(3, field.range, true);
      case FieldKind::direction:
        return row(3, {-1, 1});
      case FieldKind::quaternion:
        return row(4, {-1, 1});
      case FieldKind::choice:
        return quote(field.choices[random_.next_bits() % field.choices.size()]);
      case FieldKind::colors:
        return chance(0.3) ? "[" + color() + "]"
                           : fmt::format("[{}, {}, {}]", color(), color(), color());
      case FieldKind::stops:
        return fmt::format("[[{}, {}], [{}, {}]]", number({-90, 90}), color(), number({-90, 90}),
                           color());
      default:
        return fmt::format("{}", number(field.range));
    }
  }

  std::string track(const Field& field) {
    const std::string first = value(field);
    return fmt::format(R"({{"keys": [[0, {0}], [3, {1}], [8, {0}]], "ease": "{2}"}})", first,
                       value(field), ease_names()[random_.next_bits() % ease_names().size()]);
  }

  Random random_;
};

}  // namespace

std::string random_preset(const LayerType& type, std::uint64_t seed, bool is_physical) {
  Generator draw(seed);
  const bool loops = draw.chance(0.2);
  const double share = draw.chance(0.5) ? 0.25 : 0.7;
  const auto layer = [&](const LayerType& its_type, std::string_view name, double its_share) {
    Texts members =
        draw.members(all_fields(*its_type.create()), fmt::format("layers.{}", its_type.name),
                     its_share, {"enabled", loops ? "spin_dps" : ""});
    members.insert(members.begin(),
                   fmt::format(R"("type": "{}", "name": "{}")", its_type.name, name));
    return "{" + join(members) + "}";
  };
  Texts sun = draw.members(SunSection().fields(), "sun", 1,
                           {"latitude_deg", "longitude_deg", "time_scale", "spin_dps"});
  if (sun.size() == 1) {
    sun.push_back(fmt::format(
        R"("utc": "2025-01-01T00:00Z", "latitude_deg": {}, "longitude_deg": {}, "time_scale": {})",
        draw.number({-90, 90}), draw.number({-180, 180}), loops ? 0 : draw.number({0, 10})));
  }
  Texts layers;
  if (type.role != Role::physical_backdrop) {
    layers.push_back(layer(*find_layer_type(is_physical ? "atmosphere" : "gradient"), "back", 0.1));
  }
  layers.push_back(layer(type, "tested", share));
  layers.emplace_back(R"({"type": "gradient", "name": "veil", "opacity": 0.5})");
  const Texts camera = draw.members(CameraSection().fields(), "camera", 0.4, {"position_m"});
  const std::string position =
      draw.chance(0.5) ? "[0, 2, 0]"
                       : draw.row(3, draw.chance(0.5) ? Range{0, 2e4} : Range{-1e8, 1e8});
  return fmt::format(
      R"({{"loop_s": {}, "sun": {{{}}}, "camera": {{"position_m": {}{}{}}}, "layers": [{}]}})",
      loops ? "8" : "null", join(sun), position, camera.empty() ? "" : ", ", join(camera),
      join(layers));
}

int test_effort() {
  const char* effort = std::getenv("SKYBAKE_TEST_EFFORT");
  return effort != nullptr ? std::max(1, std::atoi(effort)) : 1;
}

}  // namespace skybake::test
