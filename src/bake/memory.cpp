#include "bake/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "support/errors.hpp"
#include "support/paths.hpp"

namespace skybake {
namespace {

// Encoding beside drawing saves time, but is not worth more memory than this.
constexpr double overlap_budget_bytes = 0.9e9;
// Where two files cannot be in hand at once, a trip to the disk costs little more.
constexpr double largest_held_bytes = overlap_budget_bytes / 2;
constexpr double renderer_bytes = 250e6;
// What the bands of a picture that waits on the disk take, at worst, for each pixel of a row.
constexpr double band_bytes_per_column = 512 * 16;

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

double picture_bytes(const Plan& plan) {
  return pixel_count(plan) * plan.channels * (1 << int(plan.encoding.sample_type()));
}

/// The pixels of one file. A container's mips are a third of its faces, and start as floats.
double pixel_bytes(const Plan& plan) {
  if (!plan.encoding.is_container()) return picture_bytes(plan);
  return picture_bytes(plan) * (plan.encoding.depth == 8 ? 16 : 8);
}

/// The most memory that one file takes while it is drawn and encoded.
double job_bytes(const Plan& plan) {
  const bool has_fringes = plan.channels == 4 && plan.encoding.sample_type() != SampleType::f32;
  // The flood of colour keeps a list of pixels, and JPEG's encoder the whole file.
  const double working = has_fringes || plan.encoding.name == "jpg" ? 4 * pixel_count(plan) : 0;
  if (!plan.waits_on_disk) return pixel_bytes(plan) + working;
  return band_bytes_per_column * plan.size.x + (has_fringes ? picture_bytes(plan) + working : 0);
}

double room_bytes(const Plan& plan) {
  return memory_limit_bytes() - renderer_bytes - shutter_bytes(plan);
}

void refuse_beyond(double needed, double available, std::string_view what, const Plan& plan) {
  if (needed <= available) return;
  const bool is_whole_sky =
      plan.encoding.is_container() || (plan.layout != nullptr && plan.layout->extent != ivec2(1));
  throw InputError(
      "--size: {}x{} pixels as {} need about {:.1f} GB of {}, and there are {:.1f} GB. Use a "
      "smaller size or a lower depth{}.",
      plan.size.x, plan.size.y, plan.encoding.name, needed / 1e9, what, available / 1e9,
      is_whole_sky ? ", or six faces as separate files" : "");
}

void check_disk(const Plan& plan) {
  const fs::path folder = nearest_existing_folder(plan.files[0]);
  std::error_code writing_will_say;
  const fs::space_info space = fs::space(folder, writing_will_say);
  // Only this file's size is known beforehand.
  const double dds = plan.encoding.name == "dds" ? 4 * pixel_count(plan) * plan.encoding.depth : 0;
  refuse_beyond(pixel_bytes(plan) + dds, double(space.available),
                "free space in " + folder.string(), plan);
}

}  // namespace

void find_room(Plan& plan) {
  // A shutter's sums are in memory anyway, and the encoders of integers take whole pictures.
  const bool can_wait =
      plan.shutter_samples < 2 &&
      (plan.encoding.is_container() || plan.encoding.sample_type() == SampleType::f32);
  plan.waits_on_disk = can_wait && job_bytes(plan) > std::min(largest_held_bytes, room_bytes(plan));
  refuse_beyond(job_bytes(plan) + renderer_bytes + shutter_bytes(plan), memory_limit_bytes(),
                "memory", plan);
  if (plan.waits_on_disk) check_disk(plan);
}

int jobs_in_memory(const Plan& plan) {
  if (plan.waits_on_disk) return 1;
  const double budget = std::min(overlap_budget_bytes, room_bytes(plan) / 2);
  return int(std::clamp(budget / job_bytes(plan), 1.0, 1024.0));
}

}  // namespace skybake
