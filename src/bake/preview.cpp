#include "bake/output.hpp"
#include "support/errors.hpp"

namespace skybake {

Bytes preview_page(std::span<const fs::path> /*scripts*/, double /*fps*/) {
  throw InputError("--preview cannot be written yet.");
}

}  // namespace skybake
