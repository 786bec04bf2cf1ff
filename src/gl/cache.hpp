#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace skybake::gl {

/// A name and exactly the values that a cached result reads.
class Key {
 public:
  template <class... Values>
  explicit Key(std::string_view name, const Values&... values) {
    add(name);
    (add(values), ...);
  }
  bool operator==(const Key&) const = default;

 private:
  void add(std::string_view text) { bytes_.append(text).push_back('\0'); }
  void add(const std::string& text) { add(std::string_view(text)); }
  void add(const Key& other) { bytes_ += other.bytes_; }
  template <class Value>
  void add(const std::vector<Value>& values) {
    add(values.size());
    for (const Value& value : values) add(value);
  }
  /// Numbers, vectors, and structs without padding.
  template <class Value>
  void add(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  std::string bytes_;
};

/// Results of prepare passes. Whatever a frame did not ask for is dropped, so memory stays flat.
class Cache {
 public:
  /// The result of `make()` for this key, valid until the next call of drop_unused() but one.
  template <class Make>
  const auto& get(const Key& key, Make make) {
    using Result = decltype(make());
    for (Entry& entry : entries_) {
      if (entry.key != key) continue;
      entry.is_used = true;
      return *static_cast<const Result*>(entry.result.get());
    }
    const auto result = std::make_shared<const Result>(make());
    entries_.push_back({key, result, true});
    return *result;
  }

  /// Drops what has not been asked for since the last call.
  void drop_unused() {
    entries_.remove_if([](const Entry& entry) { return !entry.is_used; });
    for (Entry& entry : entries_) entry.is_used = false;
  }

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const void> result;
    bool is_used;
  };
  std::list<Entry> entries_;
};

}  // namespace skybake::gl
