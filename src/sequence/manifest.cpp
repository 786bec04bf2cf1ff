#include "sequence/manifest.hpp"

#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/json_text.hpp"
#include "support/paths.hpp"

namespace skybake {
namespace {

using nlohmann::ordered_json;

/// Takes records as they are parsed, so that a long manifest never stands in memory as a tree.
ordered_json::parser_callback_t collect_into(std::vector<Record>& records) {
  return [&records](int depth, ordered_json::parse_event_t event, ordered_json& parsed) {
    if (depth > 16) throw InputError("nested too deeply for a manifest");
    if (event != ordered_json::parse_event_t::object_end) return true;
    if (!parsed.contains("checksums")) return true;
    std::vector<Record::File> files;
    for (const ordered_json& name : parsed.at("files")) {
      files.push_back(
          {name.get<std::string>(), parsed.at("checksums").at(files.size()).get<std::string>()});
    }
    // A still's record is the manifest itself, and only its files matter later.
    records.push_back(
        Record::of(std::move(files), parsed.contains("recipe") ? parsed : ordered_json::object()));
    return false;
  };
}

template <class Input>
void read_leniently(Input input, std::vector<Record>& records) {
  try {
    [[maybe_unused]] const ordered_json rest = ordered_json::parse(input, collect_into(records));
  } catch (const ordered_json::exception&) {
    // Damage only loses records, and files without one are never replaced unasked.
  } catch (const InputError&) {
  }
}

/// One member of the manifest, with a line for each item.
class List {
 public:
  List(std::FILE* to, std::string_view key) : to_(to) {
    put(to, fmt::format(",\n  \"{}\": [", key));
  }
  List(const List&) = delete;
  List& operator=(const List&) = delete;
  ~List() { put(to_, "\n  ]"); }

  void add(std::string_view json) {
    put(to_, std::exchange(is_empty_, false) ? "\n    " : ",\n    ");
    put(to_, json);
  }

 private:
  std::FILE* to_;
  bool is_empty_ = true;
};

void print_sequence(std::FILE* to, const std::vector<Record>& records, const std::string& video) {
  {
    List files(to, "files");
    if (!video.empty()) files.add(json_string(video));
    for (const Record& record : records) {
      for (const Record::File& file : record.files) files.add(json_string(file.name));
    }
  }
  for (const Record& record : records) {
    if (record.frame == Record::preview_frame) put(to, ",\n  \"preview\": " + record.json);
  }
  List frames(to, "frames");
  for (const Record& record : records) {
    if (record.frame != Record::preview_frame) frames.add(record.json);
  }
}

}  // namespace

Record Record::of(std::vector<File> files, const ordered_json& members) {
  ordered_json json = members;
  json["files"] = ordered_json::array();
  json["checksums"] = ordered_json::array();
  for (const File& file : files) {
    json["files"].push_back(file.name);
    json["checksums"].push_back(file.checksum);
  }
  Record record{json.value("frame", 0), json.value("recipe", ""), std::move(files),
                json_line(json)};
  record.json.shrink_to_fit();
  return record;
}

Record Record::remnant() const { return of(files, {{"frame", frame}, {"recipe", ""}}); }

std::string still_manifest(const std::string& head, const Record& record) {
  ordered_json top = ordered_json::parse(head);
  top.update(ordered_json::parse(record.json));
  return top.dump(2);
}

void Manifest::print(std::FILE* to) const {
  const std::string closed =
      still_manifest(head, is_sequence ? Record{.json = "{}"} : current.at(0));
  put(to, std::string_view(closed).substr(0, closed.rfind('\n')));
  if (is_sequence) print_sequence(to, current, video);
  if (!earlier.empty()) {
    List list(to, "earlier");
    for (const Record& record : earlier) list.add(record.json);
  }
  put(to, "\n}\n");
}

void Manifest::stage(StagedFiles& staged, const fs::path& path) const {
  staged.add(path, [this](std::FILE* to) { print(to); });
}

void read_records(std::FILE* manifest, std::vector<Record>& records) {
  read_leniently(manifest, records);
}

void read_records(std::string_view line, std::vector<Record>& records) {
  read_leniently(line, records);
}

std::string name_in(const fs::path& folder, const fs::path& file) {
  return as_utf8(relative_to(folder, file).string());
}

}  // namespace skybake
