#pragma once

#include "light/air/path.hpp"
#include "light/air/slab.hpp"

namespace skybake::air {

inline constexpr int twilight_count = column_count - first_twilight_column;

/// What twilight's scattered light sends on when it scatters again, per unit of opacity. So near
/// the terminator a path keeps its azimuth from the sun, so each azimuth is a table of its own.
class TwilightSource {
 public:
  static constexpr int azimuths = 6;
  using Field = std::array<std::array<Spectrum, azimuths>, twilight_count>;

  TwilightSource(const Medium& medium, const Slab& slab, const std::vector<Column>& columns);

  const Cosines& cosines() const { return cosines_; }

  /// The radiance along a path, from every column and toward every azimuth.
  Field along(const Path& path) const;

 private:
  struct Blend {
    int below;
    glm::vec2 first;
    glm::vec2 change;  ///< Across the cell. In thick haze a path is shorter than one.
  };

  Cosines cosines_ = azimuth_cosines(azimuths);
  std::vector<Field> fields_;  ///< By shell and elevation.
  std::vector<Blend> blends_;  ///< Of two columns, by shell and by fine cells of the sun's mu.
};

}  // namespace skybake::air
