cmake_minimum_required(VERSION 3.25)
project(reload LANGUAGES C)

find_package(noisec 0.1 REQUIRED)

add_executable(reload reload.c)
target_link_libraries(reload PRIVATE noisec::jit)
