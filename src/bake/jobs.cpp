#include "bake/jobs.hpp"

#include "bake/fringes.hpp"
#include "bake/mips.hpp"
#include "bake/overflow.hpp"

namespace skybake {

FileJob picture_job(const fs::path& path, Image picture, const Encoding& encoding) {
  return {path, [encoding, held = std::move(picture)]() mutable {
            Image pixels = std::move(held);
            color_clear_pixels(pixels);
            return encode_image(pixels, *encoding.picture, encoding.depth);
          }};
}

FileJob container_job(const fs::path& path, std::vector<Cube> levels, Mips mips,
                      const Encoding& encoding, const Target& target) {
  return {path, [encoding, mips, &target, held = std::move(levels)]() mutable {
            std::vector<Cube> chain = std::move(held);
            for (Cube& level : chain) {
              if (encoding.depth == 16) spread_overflow(level);
              for (Image& face : level) color_clear_pixels(face);
            }
            if (mips == Mips::made_from_base) chain = mip_chain(std::move(chain[0]));
            return encoding.name == "dds"
                       ? encode_dds(chain, encoding.depth, target.reads_dx10_bytes)
                       : encode_ktx2(chain, encoding.depth);
          }};
}

}  // namespace skybake
