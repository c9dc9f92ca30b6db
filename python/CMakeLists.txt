# Makes the package in the build tree, where PYTHONPATH=build/python finds it. setup.py puts the same into a wheel.
set(package ${CMAKE_CURRENT_BINARY_DIR}/taut)

# The extras are link-time optimisation and stripping, which gain nothing for so thin a layer.
pybind11_add_module(taut_python NO_EXTRAS native.cpp)
target_link_libraries(taut_python PRIVATE taut::taut)
# Another module of the same process may have its own copy of fmt's or Boost's templates.
target_link_options(taut_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(taut_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})

file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/taut taut/*.py taut/*.pyi taut/py.typed)
foreach(file ${files})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/taut/${file} ${package}/${file} SYMBOLIC)
endforeach()
