# A game's build that bakes its own sky. It uses an installed skybake, or else builds the one at
# -DSKYBAKE_GIT=URL.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES NONE)

set(SKYBAKE_GIT "" CACHE STRING "A git repository of skybake")
if(SKYBAKE_GIT)
  include(FetchContent)
  FetchContent_Declare(skybake GIT_REPOSITORY "${SKYBAKE_GIT}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(skybake)
else()
  find_package(skybake REQUIRED)
endif()

skybake_add_skybox(sky ALL PRESET sky.json OUTPUT assets/sky SIZE 256)
