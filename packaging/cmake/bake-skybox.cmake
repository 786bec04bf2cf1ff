# The build step of skybake_add_skybox(). It bakes, and tells the build which files to watch.
cmake_minimum_required(VERSION 3.25)

# A bake that fails is tried again by the next build.
file(REMOVE "${stem}.stamp")
execute_process(COMMAND "${skybake}" bake "${preset}" -o "${output}" --quiet --json ${sets} ${flags}
  OUTPUT_VARIABLE manifest COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${skybake}" validate "${preset}" --inputs ${sets}
  OUTPUT_VARIABLE inputs COMMAND_ERROR_IS_FATAL ANY)

# The baked files are watched too, so that one which is deleted comes back.
set(folder "${output}")
if(NOT IS_DIRECTORY "${output}")
  cmake_path(GET output PARENT_PATH folder)
endif()
string(JSON count ERROR_VARIABLE is_a_sequence LENGTH "${manifest}" files)
if(count)
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON file GET "${manifest}" files ${index})
    cmake_path(APPEND folder "${file}" OUTPUT_VARIABLE file)
    string(APPEND inputs "${file}\n")
  endforeach()
endif()

# CMake, Make and Ninja each misread some letters in a list of dependencies, such as # and $, and
# would then bake at every build. A file with any but plain ones is watched through a link.
set(rule "${stem}.stamp:")
set(link_count 0)
file(REMOVE_RECURSE "${stem}.links")
while(inputs MATCHES "^([^\n]+)\n(.*)$")
  set(file "${CMAKE_MATCH_1}")
  set(inputs "${CMAKE_MATCH_2}")
  if(file MATCHES "[^-A-Za-z0-9_./ ]")
    math(EXPR link_count "${link_count} + 1")
    file(MAKE_DIRECTORY "${stem}.links")
    file(CREATE_LINK "${file}" "${stem}.links/${link_count}" SYMBOLIC)
    set(file "${stem}.links/${link_count}")
  endif()
  string(APPEND rule "\n${file}")
endwhile()
string(REPLACE " " "\\ " rule "${rule}")
string(REPLACE "$" "$$" rule "${rule}")
string(REPLACE "\n" " " rule "${rule}")
file(WRITE "${stem}.d" "${rule}\n")
file(TOUCH "${stem}.stamp")
