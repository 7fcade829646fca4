# assay_room(NAME [LIBRARIES ...]) makes the library assay::NAME from the folder src/NAME.
#
# A room sees its own headers and those of the rooms declared before it, and no others: each has an include
# directory that holds nothing but a link to its folder. An include in the wrong direction does not compile.
function(assay_room name)
  cmake_parse_arguments(PARSE_ARGV 1 room "" "" LIBRARIES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/*.cc)
  add_library(assay_${name} STATIC ${sources})
  add_library(assay::${name} ALIAS assay_${name})

  set(window ${PROJECT_BINARY_DIR}/rooms/${name})
  file(MAKE_DIRECTORY ${window})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${window}/${name} SYMBOLIC)
  target_include_directories(assay_${name} PUBLIC ${window})
  target_link_libraries(assay_${name} PUBLIC ${previous_room} ${room_LIBRARIES})
  set(previous_room assay::${name} PARENT_SCOPE)
endfunction()
