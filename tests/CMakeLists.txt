# Scripts find the programs in its bin/.
set(runnable_build ${PROJECT_BINARY_DIR})

# The other tests run scripts, so they need the compiler.
if(NOT NOISEC_COMPILER)
    add_subdirectory(cross)
    add_subdirectory(golden)
    return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

# Each folder's *_test.cpp files make one program. A folder with a CMakeLists.txt adds more, and
# what suits only one system is in a folder posix/ or windows/ within it.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
if(NOT NOISEC_TOOLS)
    list(REMOVE_ITEM folders cli designer lsp vscode)
endif()
if(WIN32)
    # These drive programs of Linux. The folder windows/ has their counterparts.
    list(REMOVE_ITEM folders designer export install lsp luanti random released shaders vscode web)
    include(windows/Wine.cmake)
else()
    list(REMOVE_ITEM folders windows)
endif()

# Tests spend their time in the libraries, and optimising their own code would take longer than
# running it. These folders compute references of their own, so they are optimised a little.
set(optimised_folders derivatives kernels math terrain)
foreach(level O0 O1)
    file(CONFIGURE OUTPUT ${level}.cpp CONTENT "")
    add_library(noisec_test_headers_${level} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${level}.cpp)
    noisec_configure_target(noisec_test_headers_${level})
    target_compile_options(noisec_test_headers_${level} PRIVATE -${level})
    target_link_libraries(noisec_test_headers_${level} PRIVATE GTest::gmock)
    noisec_precompile_headers(noisec_test_headers_${level} <filesystem> <gmock/gmock.h>)
endforeach()

# Settings for a target of tests, which shares the precompiled headers of its level of optimisation.
function(noisec_configure_tests target level)
    noisec_configure_target(${target})
    target_compile_options(${target} PRIVATE -${level} -fPIC)
    target_link_libraries(${target} PRIVATE GTest::gmock)
    target_precompile_headers(${target} REUSE_FROM noisec_test_headers_${level})
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/${noisec_system}/*.cpp)
add_library(noisec_test_support STATIC ${support_sources})
noisec_configure_tests(noisec_test_support O0)
target_link_libraries(noisec_test_support PUBLIC noisec_jit GTest::gmock)
target_compile_definitions(noisec_test_support PUBLIC NOISEC_JIT=$<BOOL:${NOISEC_JIT}>)
set_source_files_properties(support/source_tree.cpp PROPERTIES
    COMPILE_DEFINITIONS NOISEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS random/cases/*.cpp)
add_library(noisec_random_cases STATIC ${sources})
noisec_configure_tests(noisec_random_cases O0)
target_link_libraries(noisec_random_cases PUBLIC noisec_jit)

foreach(folder IN LISTS folders)
    file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(tests)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/${noisec_system}/*.cpp)
        add_executable(${folder}_tests ${sources})
        noisec_suit_program_to_system(${folder}_tests)
        if(folder IN_LIST optimised_folders)
            noisec_configure_tests(${folder}_tests O1)
        else()
            noisec_configure_tests(${folder}_tests O0)
        endif()
        target_link_libraries(${folder}_tests PRIVATE noisec_test_support GTest::gtest_main)
        gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST
            DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
    endif()
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
