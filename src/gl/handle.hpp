#pragma once

#include <utility>

namespace skybake::gl {

/// Owns one GL object. The Context must outlive it.
class Handle {
 public:
  using Release = void (*)(unsigned id);

  Handle() = default;
  Handle(unsigned id, Release release) : id_(id), release_(release) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)), release_(other.release_) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(release_, other.release_);
    return *this;
  }
  ~Handle() {
    if (id_ != 0) release_(id_);
  }

  unsigned id() const { return id_; }

 private:
  unsigned id_ = 0;
  Release release_ = nullptr;
};

}  // namespace skybake::gl
