# A module, so that one process can time C++ and Python in turns, on one library and one buffer.
add_library(noisec_fill_loop MODULE EXCLUDE_FROM_ALL fill_loop.cpp)
noisec_configure_target(noisec_fill_loop)
target_link_libraries(noisec_fill_loop PRIVATE noisec::jit)
