cmake_minimum_required(VERSION 3.25)
project(chunks LANGUAGES CXX)

find_package(noisec 0.1 REQUIRED)
find_package(Threads REQUIRED)

add_executable(chunks chunks.cpp)
target_link_libraries(chunks PRIVATE noisec::jit Threads::Threads)
