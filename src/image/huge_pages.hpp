#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace skybake {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Call it before the memory is first written. Faulting a picture in by 4 kB pages takes as long as
/// inflating it. The kernel is free to ignore this.
inline void prefer_huge_pages(void* memory, std::size_t size) {
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory) % huge_page_bytes;
  if (memory == nullptr || size < skipped + huge_page_bytes) return;
  madvise(static_cast<char*>(memory) + skipped,
          (size - skipped) / huge_page_bytes * huge_page_bytes, MADV_HUGEPAGE);
}

}  // namespace skybake
