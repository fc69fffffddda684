find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

target_link_libraries(cli_tests PRIVATE nlohmann_json::nlohmann_json PNG::PNG)
target_compile_definitions(cli_tests PRIVATE
    NOISEC_BINARY="$<TARGET_FILE:noisec>" NOISEC_VERSION="${PROJECT_VERSION}")
add_dependencies(cli_tests noisec)
