#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "fields/json.hpp"
#include "fields/plain_text.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skybake {
namespace {

// A value and its place take a hundred times the bytes of "0,".
constexpr std::size_t max_values = 2'000'000;

/// Names the slips that people make, from the text on each side of where the parser stopped.
std::string_view remedy_for(std::string_view before, std::string_view rest,
                            std::string_view cause) {
  const auto says = [&](std::string_view words) { return cause.find(words) != cause.npos; };
  if (trimmed(before).ends_with(',') && (rest.starts_with('}') || rest.starts_with(']'))) {
    return "Remove the comma after the last item.";
  }
  if (says("UTF-8")) return "Save the file as UTF-8.";
  if (rest.starts_with("\xe2\x80\x9c") || rest.starts_with("\xe2\x80\x9d") ||
      rest.starts_with('\'')) {
    return "Use straight double quotes.";
  }
  if (rest.starts_with("\xc2\xa0")) return "Replace the non-breaking space with a plain one.";
  if (rest.starts_with("<<") || rest.starts_with("==")) return "Resolve the merge conflict.";
  if (rest.starts_with('<')) return "This looks like a web page: download the raw file.";
  if (rest.starts_with('`')) return "Remove the Markdown fence.";
  for (const char* word : {"NaN", "Infinity", "True", "False", "None"}) {
    if (rest.starts_with(word)) return "JSON has only finite numbers, true, false and null.";
  }
  if (rest.starts_with('#')) return "Comments start with //, and colours go in double quotes.";
  if (says("backslash") || says("'\\u'")) return "Write / or \\\\ in paths.";
  if (says("unexpected end of input")) return "The file is cut short, or a bracket is not closed.";
  if (says("expected end of input")) return "Remove what follows the closing bracket.";
  if (says("unexpected number") && says("object key")) return "Write decimals with a point.";
  if (says("invalid literal")) return "Keys and text go in double quotes.";
  if (says("expected '}'") || says("expected ']'")) return "A comma or a bracket is missing.";
  return "Correct the JSON there.";
}

/// Receives nlohmann's SAX events, which keep the repeated keys and positions that its DOM drops.
class Builder {
 public:
  Builder(std::string text, const Source& source, Problems& problems)
      : stream_(std::move(text)), source_(std::make_shared<Source>(source)), problems_(problems) {}

  Json parse() {
    nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, true, true);
    return std::move(root_);
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add({Json::Type::boolean, value ? 1.0 : 0.0}); }
  bool number_integer(std::int64_t value) { return add({Json::Type::number, double(value)}); }
  bool number_unsigned(std::uint64_t value) { return add({Json::Type::number, double(value)}); }
  bool number_float(double value, const std::string& /*text*/) {
    return add({Json::Type::number, value});
  }
  bool string(const std::string& text) { return add({Json::Type::string, 0, text}); }
  static bool binary(const nlohmann::json::binary_t& /*never in text*/) { return false; }
  bool start_object(std::size_t /*size*/) { return add({Json::Type::object}); }
  bool start_array(std::size_t /*size*/) { return add({Json::Type::array}); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& text) {
    key_ = text;
    key_line_ = line();
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    const std::string_view text = stream_.view();
    const std::size_t at = std::clamp<std::size_t>(position, 1, text.size()) - 1;
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    const std::string_view remedy = remedy_for(text.substr(0, at), text.substr(at), cause);
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != cause.npos ? dash + 3 : cause.find(' ') + 1);
    fail(fmt::format("{}. {}", cause.substr(0, 100), remedy));
  }

 private:
  struct Open {
    Json value;
    std::set<std::string> keys;
  };

  // Leaves out the last letter read: the parser reads one past the end of a number.
  int line() {
    const std::size_t read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    for (; counted_ + 1 < read; ++counted_) line_ += stream_.view()[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  [[noreturn]] void fail(std::string_view message) {
    throw InputError("{}: {}", Place{source_, line()}.describe(), message);
  }

  bool add(Json value) {
    if (++values_ > max_values) fail(fmt::format("more than the limit of {} values.", max_values));
    Place place{source_, line()};
    if (!open_.empty()) {
      const Json& parent = open_.back().value;
      place.parent = parent.place;
      if (parent.is_object()) {
        const std::string quoted = quote(key_);
        const bool is_plain = !key_.empty() && quoted.substr(1, quoted.size() - 2) == key_;
        place.step = "." + (is_plain ? key_ : quoted);
        place.line = key_line_;
        value.key = key_;
      } else {
        place.step = fmt::format("[{}]", parent.items.size());
      }
    }
    value.place = std::make_shared<Place>(std::move(place));
    const bool is_whole = !value.is_object() && !value.is_array();
    open_.push_back({std::move(value)});
    if (is_whole) return close();
    if (open_.size() > max_json_depth) {
      fail(fmt::format("nesting deeper than the limit of {}.", max_json_depth));
    }
    return true;
  }

  bool close() {
    Json value = std::move(open_.back().value);
    open_.pop_back();
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Open& parent = open_.back();
               parent.value.is_array() || parent.keys.insert(value.key).second) {
      parent.value.items.push_back(std::move(value));
    } else {
      problems_.add(value, "repeated key. Keep one of them.");
    }
    return true;
  }

  std::istringstream stream_;
  std::shared_ptr<const Source> source_;
  Problems& problems_;
  std::vector<Open> open_;
  Json root_;
  std::string key_;
  int key_line_ = 1;
  int line_ = 1;
  std::size_t counted_ = 0;
  std::size_t values_ = 0;
};

}  // namespace

Json parse_json(std::string_view text, const Source& source, Problems& problems) {
  if (text.size() > max_json_bytes) {
    throw InputError("{}: larger than the limit of {} MB.", source.name, max_json_bytes >> 20);
  }
  std::string plain = plain_text(text, source.name);
  if (trimmed(plain).empty()) throw InputError("{}: empty, where JSON is expected.", source.name);
  return Builder(std::move(plain), source, problems).parse();
}

Json read_json(const fs::path& path, Problems& problems) {
  // A pipe lies in no folder, so its paths start from the current one.
  std::error_code unreadable;
  const bool is_piped = path == "/dev/stdin" || !fs::is_regular_file(path, unreadable);
  const Source source{path.string(), is_piped ? "" : path.parent_path()};
  return parse_json(read_file(path, max_json_bytes), source, problems);
}

}  // namespace skybake
