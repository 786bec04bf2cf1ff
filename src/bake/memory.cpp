#include "bake/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "support/errors.hpp"

namespace skybake {
namespace {

// Encoding beside drawing saves time, but is not worth more memory than this.
constexpr double overlap_budget_bytes = 0.9e9;
constexpr double renderer_bytes = 150e6;

/// A container or a batch scheduler limits the process's control group, or one above it.
double control_group_limit_bytes() {
  std::string line;
  for (std::ifstream groups("/proc/self/cgroup"); std::getline(groups, line);) {
    if (line.starts_with("0::/")) break;
  }
  double least = HUGE_VAL;
  for (fs::path group = line.empty() ? "" : line.substr(4);; group = group.parent_path()) {
    double limit = 0;
    if (std::ifstream("/sys/fs/cgroup" / group / "memory.max") >> limit) {
      least = std::min(least, limit);
    }
    if (group.empty()) return least;
  }
}

double memory_limit_bytes() {
  static const double limit = [] {
    rlimit address_space{};
    getrlimit(RLIMIT_AS, &address_space);
    return std::min({double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE)),
                     double(address_space.rlim_cur), control_group_limit_bytes()});
  }();
  return limit;
}

double pixel_count(const Plan& plan) { return double(plan.size.x) * plan.size.y; }

double shutter_bytes(const Plan& plan) {
  if (plan.shutter_samples < 2) return 0;
  const bool is_six = plan.layout != nullptr && plan.layout->kind == Layout::Kind::faces;
  return pixel_count(plan) * plan.channels * sizeof(float) * (is_six ? 7 : 2);
}

}  // namespace

std::size_t bytes_per_job(const Plan& plan) {
  const int sample_bytes = 1 << int(plan.encoding.sample_type());
  const double picture = pixel_count(plan) * plan.channels * sample_bytes;
  if (plan.encoding.is_container()) {
    // Six faces with their mips, as pixels and as the file, and one face in floats.
    const double stored = pixel_count(plan) * plan.encoding.depth / 2;
    return std::size_t(8 * (picture + stored) + 16 * pixel_count(plan));
  }
  // The file is at most as large as the pixels. Spreading colour into clear ones takes some more.
  return std::size_t(picture * (plan.channels == 4 ? 2.5 : 2));
}

int jobs_in_memory(const Plan& plan) {
  const auto job = double(bytes_per_job(plan));
  const double room = memory_limit_bytes() - renderer_bytes - shutter_bytes(plan);
  if (job > room) {
    throw InputError(
        "--size: {}x{} pixels as {} need about {:.1f} GB of memory, and there are {:.1f} GB. Use a "
        "smaller size or a lower depth{}.",
        plan.size.x, plan.size.y, plan.encoding.name,
        (job + renderer_bytes + shutter_bytes(plan)) / 1e9, memory_limit_bytes() / 1e9,
        plan.kind == OutputKind::bake ? ", or six faces as separate files" : "");
  }
  return int(std::clamp(std::min(overlap_budget_bytes, room / 2) / job, 1.0, 1024.0));
}

}  // namespace skybake
