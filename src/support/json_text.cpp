#include "support/json_text.hpp"

#include <nlohmann/json.hpp>

namespace skybake {

std::string json_line(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return json_line(text); }

std::string as_utf8(std::string_view text) {
  return nlohmann::ordered_json::parse(json_string(text)).get<std::string>();
}

}  // namespace skybake
