cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)

find_package(noisec 0.1 REQUIRED COMPONENTS cli)

set(KERNEL_FORMAT c CACHE STRING "c, or object for the JIT's own code")
noisec_add_kernel(island SCRIPT island.noise FORMAT ${KERNEL_FORMAT})

add_executable(game game.c)
target_link_libraries(game PRIVATE island)
