# What the page can ask for, whether over HTTP or in a worker.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
add_library(noisec_designer_api STATIC
    api.cpp
    compile_cache.cpp
    describe.cpp
    exports.cpp
    frame.cpp
    given_parameters.cpp
    kept_files.cpp
    kept_layout.cpp
    request_sequencer.cpp
    scatter_frame.cpp
    script_folder.cpp)
noisec_configure_target(noisec_designer_api)
# It only reads requests and calls the library, so it is built quickly, not to be quick.
target_compile_options(noisec_designer_api PRIVATE -O1)
noisec_precompile_headers(noisec_designer_api <filesystem> <fmt/format.h> <nlohmann/json.hpp>)
target_link_libraries(noisec_designer_api
    PUBLIC noisec_editing noisec_jit noisec_tools_common PRIVATE nlohmann_json::nlohmann_json)
