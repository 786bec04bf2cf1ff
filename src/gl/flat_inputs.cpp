#include "gl/flat_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string_view>
#include <vector>

namespace skybake::gl {
namespace {

using Token = std::string_view;

bool is_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// Words and marks, without comments. Empty tokens at both ends make it safe to look around.
std::vector<Token> split(std::string_view source) {
  std::vector<Token> tokens(2);
  for (std::size_t at = 0, end = 0; at < source.size(); at = end) {
    end = at + 1;
    if (source.substr(at, 2) == "//") {
      end = source.find('\n', at);
    } else if (std::isspace(static_cast<unsigned char>(source[at])) == 0) {
      while (is_word(source[at]) && end < source.size() && is_word(source[end])) ++end;
      tokens.push_back(source.substr(at, end - at));
    }
  }
  tokens.resize(tokens.size() + 4);
  return tokens;
}

struct Declarations {
  std::map<std::string, std::string, std::less<>> types;  ///< Of `uniform` and of `Struct.member`.
  std::multimap<Token, Token> uniforms_by_type;
};

Declarations find_declarations(const std::vector<Token>& tokens) {
  Declarations found;
  std::map<Token, Token> macros;
  for (std::size_t i = 2; !tokens[i].empty(); ++i) {
    if (tokens[i] == "define") macros[tokens[i + 1]] = tokens[i + 2];
    if (tokens[i] == "uniform") {
      std::string type(tokens[i + 1]);
      if (tokens[i + 3] == "[") type += fmt::format("[{}]", macros[tokens[i + 4]]);
      found.types.emplace(tokens[i + 2], type);
      found.uniforms_by_type.emplace(tokens[i + 1], tokens[i + 2]);
    }
    for (std::size_t end = i + 3; tokens[i] == "struct" && tokens[end] != "}"; ++end) {
      if (tokens[end] != ";") continue;
      found.types.emplace(fmt::format("{}.{}", tokens[i + 1], tokens[end - 1]), tokens[end - 2]);
    }
  }
  return found;
}

struct Read {
  Token text;
  std::string uniform;
  std::string type;
};

std::vector<Read> find_reads(const std::vector<Token>& tokens) {
  const Declarations declared = find_declarations(tokens);
  std::map<Token, Token> variable_types;
  std::vector<Read> reads;
  for (std::size_t i = 2; !tokens[i].empty(); ++i) {
    const Token name = tokens[i];
    const Token before = tokens[i - 1];
    if (!is_word(name[0]) || before == ".") continue;
    if (!before.empty() && is_word(before[0]) && before != "return" && tokens[i + 1] != ".") {
      variable_types[name] = before;
      continue;
    }
    const Token type = variable_types[name];
    const auto member = declared.types.find(fmt::format("{}.{}", type, tokens[i + 2]));
    if (tokens[i + 1] == "." && member != declared.types.end()) {
      if (declared.uniforms_by_type.count(type) != 1) continue;
      reads.push_back(
          {{name.begin(), tokens[i + 2].end()},
           fmt::format("{}.{}", declared.uniforms_by_type.find(type)->second, tokens[i + 2]),
           member->second});
    } else if (const auto global = declared.types.find(name); global != declared.types.end()) {
      reads.push_back({name, global->first, global->second});
    }
  }
  return reads;
}

// 0 for what cannot be an input, or is too long to be worth it.
int components_of(const std::string& type) {
  static const std::map<std::string, int> counts{
      {"float", 1}, {"int", 1},   {"uint", 1}, {"vec2", 2},    {"ivec2", 2},
      {"vec3", 3},  {"ivec3", 3}, {"vec4", 4}, {"vec3[1]", 3}, {"mat3", 9}};
  const auto found = counts.find(type);
  return found == counts.end() ? 0 : found->second;
}

}  // namespace

FlatInputs with_flat_inputs(const std::string& fragment_source, const Uniforms& uniforms,
                            int max_components) {
  const std::vector<Read> reads = find_reads(split(fragment_source));
  // Layers' rotations come last, since most are named but never read.
  std::vector<Read> by_worth = reads;
  std::stable_partition(by_worth.begin(), by_worth.end(), [](const Read& read) {
    return read.type != "mat3" || read.uniform.find('.') == std::string::npos;
  });

  FlatInputs result;
  std::map<std::string, std::size_t> numbers;
  std::string copies;
  for (const Read& read : by_worth) {
    const int components = components_of(read.type);
    if (components == 0 || components > max_components || !uniforms.contains(read.uniform))
      continue;
    const std::size_t number = numbers.size();
    if (!numbers.emplace(read.uniform, number).second) continue;
    max_components -= components;
    result.fragment_source += fmt::format("flat in {} v_flat{};\n", read.type, number);
    result.vertex_source +=
        fmt::format("uniform {0} u_flat{1};\nflat out {0} v_flat{1};\n", read.type, number);
    copies += fmt::format("  v_flat{0} = u_flat{0};\n", number);
    result.original_names[fmt::format("u_flat{}", number)] = read.uniform;
  }
  result.vertex_source += fmt::format("void hand_on_uniforms() {{\n{}}}\n", copies);

  const char* copied_to = fragment_source.data();
  for (const Read& read : reads) {
    const auto number = numbers.find(read.uniform);
    if (number == numbers.end()) continue;
    result.fragment_source.append(copied_to, read.text.data());
    result.fragment_source += fmt::format("v_flat{}", number->second);
    copied_to = read.text.data() + read.text.size();
  }
  result.fragment_source += copied_to;
  return result;
}

}  // namespace skybake::gl
