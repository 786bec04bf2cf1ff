include("${CMAKE_CURRENT_LIST_DIR}/skybake-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add-skybox.cmake")
