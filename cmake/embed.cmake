# Writes the text files named in ${dir}/embedded.list as one table of raw string literals.
file(READ "${dir}/embedded.list" files)
string(STRIP "${files}" files)
set(rows "")
foreach(file IN LISTS files)
  file(RELATIVE_PATH name "${root}" "${file}")
  file(READ "${file}" text)
  string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${dir}/embedded_files.cpp" "#include \"support/embedded.hpp\"
namespace skybake {
std::span<const EmbeddedFile> embedded_files() {
static constexpr EmbeddedFile files[] = {
${rows}};
return files;
}
}
")
