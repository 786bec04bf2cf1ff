#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fields/field.hpp"

// The preset format as the field tables declare it, for editors and for readers.
namespace skybake {

/// A table that holds its defaults.
struct CatalogEntry {
  std::string name;
  std::string summary;
  FieldTable fields;
  std::shared_ptr<void> owner;
};

struct Catalog {
  CatalogEntry top;
  std::vector<CatalogEntry> sections;
  CatalogEntry any_layer;
  std::vector<CatalogEntry> layers;
};

Catalog preset_catalog();

/// A key that the loader itself reads, and that is in no table.
struct LoaderKey {
  std::string_view owner;  ///< The name of a CatalogEntry.
  std::string_view key;
  std::string_view value;
  std::string_view doc;
};

const std::vector<LoaderKey>& loader_keys();

/// The member's value as JSON; nothing if it has none.
std::optional<std::string> value_as_json(const Field& field);

/// JSON Schema, draft 7.
std::string preset_schema();

/// docs/reference.md.
std::string preset_reference();

}  // namespace skybake
