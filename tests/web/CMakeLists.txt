# `./dev test web` runs the tests in this folder, since they need Emscripten.
find_package(nlohmann_json REQUIRED)
add_executable(web_cases cases.cpp)
noisec_configure_target(web_cases)
target_compile_options(web_cases PRIVATE -O0)
target_link_libraries(web_cases PRIVATE noisec_random_runner nlohmann_json::nlohmann_json)

if(NOISEC_TOOLS AND NOT NOISEC_WHY_NO_DESIGNER)
    set(lint ${CMAKE_CURRENT_SOURCE_DIR}/lint.sh ${PROJECT_BINARY_DIR})
    add_test(NAME web.types COMMAND ${lint} types)
    add_test(NAME web.lint_and_format COMMAND ${lint} lint)
endif()
