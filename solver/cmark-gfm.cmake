# Defines the target taut::cmark-gfm, if the library is there. It has no CMake package of its own, and its pkg-config file
# also asks for its extensions, which Taut does not use. The installed package reads this file too.
find_path(CMARK_GFM_INCLUDE_DIR cmark-gfm.h)
find_library(CMARK_GFM_LIBRARY cmark-gfm)
if(CMARK_GFM_INCLUDE_DIR AND CMARK_GFM_LIBRARY AND NOT TARGET taut::cmark-gfm)
  add_library(taut::cmark-gfm UNKNOWN IMPORTED)
  set_target_properties(taut::cmark-gfm PROPERTIES IMPORTED_LOCATION ${CMARK_GFM_LIBRARY}
                                                   INTERFACE_INCLUDE_DIRECTORIES ${CMARK_GFM_INCLUDE_DIR})
endif()
