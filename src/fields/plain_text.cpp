#include "fields/plain_text.hpp"

#include <iconv.h>

#include <array>

#include "support/errors.hpp"

namespace skybake {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

// With no mark, the zeros in the first letter tell, since that letter is ASCII (RFC 4627, 3).
const char* wide_encoding_of(std::string_view content) {
  if (content.size() < 4) return nullptr;
  if (content.starts_with("\0\0"sv)) return "UTF-32BE";
  if (content.substr(2, 2) == "\0\0"sv) return "UTF-32LE";
  if (content.starts_with("\xfe\xff") || content[0] == 0) return "UTF-16BE";
  if (content.starts_with("\xff\xfe") || content[1] == 0) return "UTF-16LE";
  return nullptr;
}

std::string utf8_from(const char* encoding, std::string_view content, std::string_view name) {
  std::string text(2 * content.size(), '\0');
  char* from = const_cast<char*>(content.data());
  char* to = text.data();
  std::size_t unread = content.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) {
    throw InputError("{}: not text, or damaged {}. Save it as UTF-8.", name, encoding);
  }
  text.resize(text.size() - room);
  return text;
}

void refuse_other_formats(std::string_view content, std::string_view name) {
  constexpr std::array<std::array<std::string_view, 2>, 5> formats{{
      {"\x1f\x8b", "gzip data. Unpack it first"},
      {"PK\3\4", "a zip archive or a workbook. Unpack it, or export it as text"},
      {"\xd0\xcf\x11\xe0", "an Office document. Export it as text"},
      {"{\\rtf", "rich text. Save it as plain text"},
      {"version https://git-lfs", "a Git LFS pointer. Run git lfs pull"},
  }};
  for (const auto& [signature, advice] : formats) {
    if (content.starts_with(signature)) throw InputError("{}: this is {}.", name, advice);
  }
}

}  // namespace

std::string plain_text(std::string_view content, std::string_view name) {
  refuse_other_formats(content, name);
  std::string converted;
  if (const char* encoding = wide_encoding_of(content)) {
    content = converted = utf8_from(encoding, content, name);
  }
  while (content.starts_with(utf8_mark)) content.remove_prefix(utf8_mark.size());
  if (content.ends_with('\x1a')) content.remove_suffix(1);  // DOS's end of file
  if (content.find('\0') != std::string_view::npos) {
    throw InputError("{}: not text: it holds zero bytes. Check that it is the right file.", name);
  }
  std::string text;
  text.reserve(content.size());
  for (std::size_t i = 0; i < content.size(); ++i) {
    if (content[i] == '\r' && content.substr(i + 1, 1) == "\n") continue;
    text += content[i] == '\r' ? '\n' : content[i];
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\n") + 1 - first);
}

}  // namespace skybake
