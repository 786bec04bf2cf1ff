#include "bake/jobs.hpp"

#include "bake/fringes.hpp"
#include "bake/mips.hpp"
#include "bake/overflow.hpp"

namespace skybake {

FileJob picture_job(const fs::path& path, BandedImage picture, const Encoding& encoding) {
  return {path,
          [encoding, held = std::make_shared<BandedImage>(std::move(picture))](std::FILE* to) {
            color_clear_pixels(*held);
            write_image(to, std::move(*held), *encoding.picture, encoding.depth);
          }};
}

FileJob container_job(const fs::path& path, std::vector<BandedCube> levels, Mips mips,
                      const Encoding& encoding, const Target& target) {
  const auto held = std::make_shared<std::vector<BandedCube>>(std::move(levels));
  return {path, [encoding, mips, &target, held](std::FILE* to) {
            std::vector<BandedCube> chain = std::move(*held);
            for (BandedCube& level : chain) {
              if (encoding.depth == 16) spread_overflow(level);
              for (BandedImage& face : level) color_clear_pixels(face);
            }
            if (mips == Mips::made_from_base) chain = mip_chain(std::move(chain[0]));
            if (encoding.name == "ktx2") return write_ktx2(to, chain, encoding.depth);
            write_dds(to, chain, encoding.depth, target.reads_dx10_bytes);
          }};
}

}  // namespace skybake
