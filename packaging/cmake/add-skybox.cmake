cmake_policy(VERSION 3.25)

# skybake_add_skybox(<target> PRESET <file or built-in> [OUTPUT <folder or file>] [ALL]
#                    [SIZE <n>] [TARGET <engine>] [LAYOUT <name>] [FORMAT <name>] [QUALITY <name>]
#                    [IBL] [SET <path=value>...] [OPTIONS <flag>...])
#
# Adds a target that bakes a sky, and bakes it again when the preset, a file that it uses, these
# arguments or the program change. The target's SKYBAKE_OUTPUT property holds the output's path.
function(skybake_add_skybox name)
  set(value_flags SIZE TARGET LAYOUT FORMAT QUALITY)
  cmake_parse_arguments(PARSE_ARGV 1 sky "ALL;IBL" "PRESET;OUTPUT;${value_flags}" "SET;OPTIONS")
  if(DEFINED sky_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "skybake_add_skybox(${name}): unknown arguments: "
      "${sky_UNPARSED_ARGUMENTS}. Flags of `skybake bake` go after OPTIONS.")
  elseif(DEFINED sky_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "skybake_add_skybox(${name}): no value after ${sky_KEYWORDS_MISSING_VALUES}.")
  elseif(NOT DEFINED sky_PRESET)
    message(FATAL_ERROR "skybake_add_skybox(${name}): give a PRESET, a file or a built-in's name.")
  endif()
  if(NOT DEFINED sky_OUTPUT)
    set(sky_OUTPUT "${name}")
  endif()
  cmake_path(ABSOLUTE_PATH sky_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  list(TRANSFORM sky_SET PREPEND --set=)
  set(flags ${sky_OPTIONS})
  foreach(keyword IN LISTS value_flags)
    if(DEFINED sky_${keyword})
      string(TOLOWER "--${keyword}" flag)
      list(APPEND flags "${flag}=${sky_${keyword}}")
    endif()
  endforeach()
  if(sky_IBL)
    list(APPEND flags --ibl)
  endif()

  # The arguments travel in a file: no shell reads them, and a change to them makes a new bake.
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.skybake")
  file(GENERATE OUTPUT "${stem}.cmake" CONTENT "\
set(stem [====[${stem}]====])
set(preset [====[${sky_PRESET}]====])
set(output [====[${sky_OUTPUT}]====])
set(sets [====[${sky_SET}]====])
set(flags [====[${flags}]====])
include([====[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bake-skybox.cmake]====])
")
  add_custom_command(
    OUTPUT "${stem}.stamp"
    COMMAND "${CMAKE_COMMAND}" "-Dskybake=$<TARGET_FILE:skybake::skybake>" -P "${stem}.cmake"
    DEPENDS skybake::skybake "${stem}.cmake"
    DEPFILE "${stem}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Baking the sky ${name}"
    VERBATIM)
  set(all "")
  if(sky_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} DEPENDS "${stem}.stamp")
  set_target_properties(${name} PROPERTIES SKYBAKE_OUTPUT "${sky_OUTPUT}")
endfunction()
